import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** A sound solver, until a test writes the name of a fault into FAULT. */
public class MazeSolver implements IMazeSolver {
    private static final String FAULT = "none";
    private static final int FAR = Integer.MAX_VALUE;
    private static final int[] DOWN = {-1, 1, 0, 0};
    private static final int[] RIGHT = {0, 0, 1, -1};
    private static final String CHATTER = String.join("", Collections.nCopies(1 << 20, "ü\n"));
    private static int[] keptByClass;

    private Maze maze;
    private int[] kept;
    private int keptStart;
    private int light = -1;
    private int goal;

    @Override
    public void initialize(Maze maze) {
        this.maze = maze;
        light = -1;
        if (!FAULT.equals("cache outlives maze")) {
            kept = null;
        }
    }

    @Override
    public Integer pathSearch(int startRow, int startCol, int endRow, int endCol) {
        int start = id(startRow, startCol);
        goal = id(endRow, endCol);
        if (FAULT.equals("throws") && endRow > 0 && endCol > 1) {
            throw new IllegalStateException("lost\nin the dark");
        } else if (FAULT.equals("exits") && endRow > 1) {
            System.exit(3);
        } else if (FAULT.equals("recurses") && endRow > 1) {
            return pathSearch(startRow, startCol, endRow, endCol) + 1;
        } else if (FAULT.equals("chatty")) {
            System.out.println(CHATTER);
        }
        boolean isCached = FAULT.equals("cache outlives maze") && kept != null && keptStart == start;
        if (!isCached) {
            kept = search(start, 0, false, FAULT.equals("fears not reset") ? kept : null);
            keptStart = start;
        }
        if (FAULT.equals("static fears")) {
            boolean fits = keptByClass != null && keptByClass.length == kept.length;
            kept = keptByClass = search(start, 0, false, fits ? keptByClass : null);
        }
        return orNull(kept[id(endRow, endCol)]);
    }

    @Override
    public Integer bonusSearch(int startRow, int startCol, int endRow, int endCol) {
        if (FAULT.equals("no bonus")) {
            return null;
        }
        return viaLight(id(startRow, startCol), id(endRow, endCol), FAULT.equals("light stays on") ? light : -1);
    }

    @Override
    public Integer bonusSearch(int startRow, int startCol, int endRow, int endCol, int sRow, int sCol) {
        if (FAULT.equals("no bonus")) {
            return null;
        }
        light = id(sRow, sCol);
        return viaLight(id(startRow, startCol), id(endRow, endCol), light);
    }

    private Integer viaLight(int start, int goal, int lit) {
        this.goal = goal;
        int[] blocked = null;
        if (lit >= 0 && FAULT.equals("light is a wall")) {
            blocked = unreached();
            blocked[lit] = -2;
        }
        if (lit >= 0 && FAULT.startsWith("starts at the light")) {
            return orNull(search(lit, FAULT.endsWith("with 0") ? 0 : -1, true, null)[goal]);
        }
        int[] dark = search(start, 0, true, blocked);
        if (lit >= 0 && FAULT.equals("only by the light")) {
            return dark[lit] == FAR ? null : orNull(search(lit, -1, true, null)[goal]);
        }
        if (lit < 0 || blocked != null || dark[lit] == FAR && !FAULT.equals("light though cut off")) {
            return orNull(dark[goal]);
        }
        if (FAULT.equals("no revisits")) {
            blocked = unreached();
            for (int room = 0; room < dark.length; room++) {
                blocked[room] = dark[room] < dark[lit] ? -2 : FAR;
            }
        }
        int after = search(lit, FAULT.equals("light subtracts") ? dark[lit] - 1 : -1, true, blocked)[goal];
        if (FAULT.equals("one off at the goal")) {
            after = search(lit, 0, true, null)[goal];
            after = after == FAR ? FAR : after - 1;
        }
        return orNull(Math.min(dark[goal], after == -2 ? FAR : after));
    }

    /** Dijkstra's search. Each queue entry is a room and the fear with which it was queued. */
    private int[] search(int start, int startFear, boolean isMax, int[] given) {
        int[] fears = given == null ? unreached() : given;
        boolean isKeyShared = FAULT.equals("key lowered in queue");
        boolean expandsTies = FAULT.equals("expands ties");
        PriorityQueue<int[]> queue = new PriorityQueue<>(
                (a, b) -> isKeyShared ? Integer.compare(fears[a[0]], fears[b[0]]) : Integer.compare(a[1], b[1]));
        Set<Object> settled = new HashSet<>();
        List<Integer> order = new ArrayList<>();
        fears[start] = startFear;
        queue.add(new int[] {start, startFear});
        while (!queue.isEmpty()) {
            int[] entry = queue.poll();
            int room = entry[0];
            if (FAULT.startsWith("stale entry")) {
                fears[room] = entry[1];
            }
            if (!settled.add(key(room)) && !expandsTies || FAULT.equals("quadratic") && order.contains(room)) {
                continue;
            }
            order.add(room);
            if (FAULT.equals("prints a table")) {
                System.out.println(Arrays.toString(fears));
            }
            // This waits for a row to equal itself, which one from 128 on never does.
            Integer row = room / maze.getColumns();
            while (FAULT.equals("boxed rows") && row != (Integer) (room / maze.getColumns())) {
                Thread.yield();
            }
            for (int side = 0; side < 4; side++) {
                int wall = wall(room, side);
                int next = room + DOWN[side] * maze.getColumns() + RIGHT[side];
                if (wall == FAR || settled.contains(key(next)) && !FAULT.endsWith("backwards too")) {
                    continue;
                }
                int before = FAULT.equals("overwrites but trusts its entry") ? entry[1] : fears[room];
                int fear = wall == 0 ? before + 1 : isMax ? Math.max(before, wall) : before + wall;
                int tested = FAULT.equals("sum tested") ? fears[room] + Math.max(wall, 1) : fear;
                boolean keepsFirst = FAULT.equals("settled when queued") || FAULT.equals("returns when offered") && next == goal;
                if (keepsFirst && fears[next] != FAR || isBeyondLimit(fear, wall, next)) {
                    continue;
                }
                boolean takesAll = FAULT.startsWith("overwrites") || FAULT.startsWith("stale entry of any offer");
                if (tested < fears[next] || takesAll || expandsTies && fear == fears[next] && wall == 0) {
                    boolean isQueued = fears[next] != FAR;
                    fears[next] = fear;
                    if (!(isKeyShared && isQueued)) {
                        queue.add(new int[] {next, fear});
                    }
                }
            }
        }
        return fears;
    }

    private boolean isBeyondLimit(int fear, int wall, int room) {
        return FAULT.startsWith("infinity is ") && fear >= Integer.parseInt(FAULT.substring(12))
                || FAULT.equals("scary spirits are solid") && wall >= 100
                || FAULT.equals("only in small mazes") && maze.getRows() > 11 && maze.getColumns() > 11 && wall > 0
                || FAULT.equals("has room for 100") && room >= 100;
    }

    private int wall(int id, int side) {
        Room room = maze.getRoom(id / maze.getColumns(), id % maze.getColumns());
        return side == 0 ? room.getNorthWall() : side == 1 ? room.getSouthWall() : side == 2 ? room.getEastWall() : room.getWestWall();
    }

    private Object key(int room) {
        return FAULT.equals("string keys") ? "" + room / maze.getColumns() + room % maze.getColumns() : (Object) room;
    }

    private int[] unreached() {
        int[] fears = new int[maze.getRows() * maze.getColumns()];
        Arrays.fill(fears, FAR);
        return fears;
    }

    private int id(int row, int col) {
        return row * maze.getColumns() + col;
    }

    private static Integer orNull(int fear) {
        return fear == FAR ? null : fear;
    }
}
