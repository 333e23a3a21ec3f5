package port;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The code under test. It knows nothing of the harness. */
public final class Evaluation {
    /** The caller's mistake, as opposed to a fault of the library. */
    public static final class InvalidInputException extends IllegalArgumentException {
        InvalidInputException(String message) {
            super(message);
        }
    }

    public record Split(List<Integer> train, List<Integer> test) {}

    private Evaluation() {}

    public static List<Integer> shuffle(int n, long seed) {
        require(n >= 0, "n is negative");
        var order = new ArrayList<>(IntStream.range(0, n).boxed().toList());
        Collections.shuffle(order, new Random(seed));
        return order;
    }

    /** Test rows are consecutive slices of the shuffled order; the first n mod k have one row more. */
    public static List<Split> kFold(int n, int k, long seed) {
        require(2 <= k && k <= n, "k must be from 2 to n");
        var order = shuffle(n, seed);
        var splits = new ArrayList<Split>();
        int start = 0;
        for (int fold = 0; fold < k; fold++) {
            int end = start + n / k + (fold < n % k ? 1 : 0);
            var train = new ArrayList<>(order.subList(0, start));
            train.addAll(order.subList(end, n));
            splits.add(new Split(train, order.subList(start, end)));
            start = end;
        }
        return splits;
    }

    public static double accuracy(List<String> actual, List<String> predicted) {
        return rows(actual.size(), predicted.size())
                .map(i -> actual.get(i).equals(predicted.get(i)) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    public static double mse(double[] actual, double[] predicted) {
        require(allFinite(actual) && allFinite(predicted), "a value is not finite");
        return rows(actual.length, predicted.length)
                .mapToDouble(i -> Math.pow(actual[i] - predicted[i], 2))
                .average()
                .orElseThrow();
    }

    /** The row numbers of two lists that belong together. */
    private static IntStream rows(int length, int otherLength) {
        require(length == otherLength, "lengths differ");
        require(length > 0, "there are no rows");
        return IntStream.range(0, length);
    }

    private static boolean allFinite(double[] values) {
        return Arrays.stream(values).allMatch(Double::isFinite);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new InvalidInputException(message);
        }
    }
}
