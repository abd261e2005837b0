package org.roamkit.numeric;

import java.util.Arrays;

/** The cheapest way to pair rows with columns, by the Hungarian method with shortest augmenting paths. */
public final class Assignment {
    private final double[][] cost;
    private final int size;
    private final double[] rowPrice;
    private final double[] columnPrice;

    /** The row of each column, or -1. One column more than there are holds the row that is being added. */
    private final int[] rowOf;

    private Assignment(double[][] cost) {
        this.cost = cost;
        size = cost.length;
        rowPrice = new double[size];
        columnPrice = new double[size + 1];
        rowOf = new int[size + 1];
        Arrays.fill(rowOf, -1);
    }

    /** For each column of a square matrix of finite costs, its row. */
    public static int[] rowsByColumn(double[][] cost) {
        var assignment = new Assignment(cost);
        for (int row = 0; row < cost.length; row++) {
            assignment.add(row);
        }
        return Arrays.copyOf(assignment.rowOf, cost.length);
    }

    private void add(int newRow) {
        double[] slack = new double[size];
        Arrays.fill(slack, Double.POSITIVE_INFINITY);
        int[] cameFrom = new int[size];
        boolean[] reached = new boolean[size + 1];
        rowOf[size] = newRow;
        int column = size;
        while (rowOf[column] >= 0) {
            reached[column] = true;
            int row = rowOf[column];
            int next = -1;
            for (int other = 0; other < size; other++) {
                if (!reached[other]) {
                    double reduced = cost[row][other] - rowPrice[row] - columnPrice[other];
                    if (reduced < slack[other]) {
                        slack[other] = reduced;
                        cameFrom[other] = column;
                    }
                    next = next < 0 || slack[other] < slack[next] ? other : next;
                }
            }
            reprice(slack[next], reached, slack);
            column = next;
        }
        for (; column != size; column = cameFrom[column]) {
            rowOf[column] = rowOf[cameFrom[column]];
        }
    }

    private void reprice(double by, boolean[] reached, double[] slack) {
        for (int column = 0; column <= size; column++) {
            if (reached[column]) {
                rowPrice[rowOf[column]] += by;
                columnPrice[column] -= by;
            } else {
                slack[column] -= by;
            }
        }
    }
}
