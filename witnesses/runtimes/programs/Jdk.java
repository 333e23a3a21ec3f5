import java.util.*;
import java.util.function.IntUnaryOperator;
import java.util.stream.*;

/** Answers the requests of record.py with the JDK generator that the argument names. */
public class Jdk {
    public static void main(String[] args) {
        boolean splittable = args[0].equals("splittable");
        System.out.println("JDK " + System.getProperty("java.version"));
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String[] request = input.nextLine().split(" ");
            long seed = Long.parseLong(request[1]);
            Random random = new Random(seed);
            IntUnaryOperator below = splittable ? new SplittableRandom(seed)::nextInt : random::nextInt;
            List<Integer> result = new ArrayList<>();
            if (request[0].equals("draws")) {
                for (int i = 2; i < request.length; i++) result.add(below.applyAsInt(Integer.parseInt(request[i])));
            } else {
                IntStream.range(0, Integer.parseInt(request[2])).forEach(result::add);
                if (splittable) {
                    for (int i = result.size() - 1; i > 0; i--) Collections.swap(result, i, below.applyAsInt(i + 1));
                } else {
                    Collections.shuffle(result, random);
                }
            }
            System.out.println(result);
        }
    }
}
