"""A sound solver that speaks the line protocol: fear judge -- python3 solver.py"""

import heapq
import sys
from pathlib import Path

Room = tuple[int, int]


def fears_from(maze: list[str], rule: str, start: Room, fear: int) -> dict[Room, int]:
    """The least fear in every room that can be reached, by Dijkstra's search."""
    best = {start: fear}
    queue = [(fear, start)]
    while queue:
        fear, (row, col) = heapq.heappop(queue)
        if fear > best[row, col]:
            continue
        for down, right in (-1, 0), (1, 0), (0, 1), (0, -1):
            wall = maze[2 * row + 1 + down][2 * col + 1 + right]
            if wall == "#":
                continue
            if wall == " ":
                after = fear + 1
            else:
                after = fear + ord(wall) if rule == "sum" else max(fear, ord(wall))
            room = (row + down, col + right)
            if room not in best or after < best[room]:
                best[room] = after
                heapq.heappush(queue, (after, room))
    return best


def answer(maze: list[str], words: list[str]) -> str:
    numbers = [int(word) for word in words if word.isdigit()]
    start, goal, *lights = zip(numbers[::2], numbers[1::2])
    fears = fears_from(maze, words[0], start, 0)
    if goal not in fears:
        return "null"
    via_light = [fears_from(maze, words[0], light, -1)[goal] for light in lights if light in fears]
    return str(min([fears[goal], *via_light]))


def main() -> None:
    maze: list[str] = []
    for line in sys.stdin:
        if line.startswith("load "):
            maze = Path(line[5:].rstrip("\n")).read_text(encoding="utf-8").splitlines()
        elif line.strip() != "new":
            print(answer(maze, line.split()), flush=True)


if __name__ == "__main__":
    main()
