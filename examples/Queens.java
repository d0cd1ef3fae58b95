// javac examples/Queens.java && queensbench --command 'java -cp examples Queens {n}' --name java
public class Queens {
    static void extend(int[] board, int row, StringBuilder out) {
        if (row == board.length) {
            out.append(java.util.Arrays.toString(board)).append('\n');
            return;
        }
        for (int column = 0; column < board.length; column++) {
            boolean safe = true;
            for (int r = 0; r < row && safe; r++) {
                safe = board[r] != column && Math.abs(board[r] - column) != row - r;
            }
            if (safe) {
                board[row] = column;
                extend(board, row + 1, out);
            }
        }
    }

    public static void main(String[] args) {
        StringBuilder out = new StringBuilder();
        extend(new int[Integer.parseInt(args[0])], 0, out);
        System.out.print(out);
    }
}
