public class Room {
    static final int SOLID = Integer.MAX_VALUE;

    /** North, south, east and west: 0 if empty, SOLID, or a scariness. */
    final int[] walls = new int[4];
}
