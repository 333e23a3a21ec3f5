import java.util.*;
import java.util.stream.*;

/** Answers the requests of record.py with Kotlin's standard library. */
public class Kotlin {
    public static void main(String[] args) {
        System.out.println("Kotlin " + kotlin.KotlinVersion.CURRENT);
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String[] request = input.nextLine().split(" ");
            kotlin.random.Random random = kotlin.random.RandomKt.Random(Long.parseLong(request[1]));
            List<Integer> result = new ArrayList<>();
            if (request[0].equals("draws")) {
                for (int i = 2; i < request.length; i++) result.add(random.nextInt(Integer.parseInt(request[i])));
            } else {
                IntStream.range(0, Integer.parseInt(request[2])).forEach(result::add);
                kotlin.collections.CollectionsKt.shuffle(result, random);
            }
            System.out.println(result);
        }
    }
}
