/** A room. Each wall is 0 if it is empty, Integer.MAX_VALUE if it is solid, or else a scariness. */
public class Room {
    private final int north;
    private final int south;
    private final int east;
    private final int west;

    Room(int north, int south, int east, int west) {
        this.north = north;
        this.south = south;
        this.east = east;
        this.west = west;
    }

    public int getNorthWall() {
        return north;
    }

    public int getSouthWall() {
        return south;
    }

    public int getEastWall() {
        return east;
    }

    public int getWestWall() {
        return west;
    }
}
