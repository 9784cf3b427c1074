public interface IMazeSolver {
    void initialize(Maze maze);

    Integer pathSearch(int startRow, int startCol, int endRow, int endCol) throws Exception;

    Integer bonusSearch(int startRow, int startCol, int endRow, int endCol) throws Exception;

    Integer bonusSearch(int startRow, int startCol, int endRow, int endCol, int sRow, int sCol) throws Exception;
}
