package port;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Connects the library to the harness: one JSON request per line in, one reply per line out. */
public final class Adapter {
    /** To add an operation, write its method in Evaluation and give it a line here. */
    private static final Map<String, Function<Args, Object>> OPERATIONS = Map.ofEntries(
            entry("shuffle", a -> Evaluation.shuffle(a.integer("n"), a.seed())),
            entry("k_fold", a -> Evaluation.kFold(a.integer("n"), a.integer("k"), a.seed())),
            entry("accuracy", a -> Evaluation.accuracy(a.labels("actual"), a.labels("predicted"))),
            entry("mse", a -> Evaluation.mse(a.numbers("actual"), a.numbers("predicted"))));

    private static final Map<String, Object> HELLO = Map.of(
            "protocol", 1, "name", "java", "operations", OPERATIONS.keySet(), "generators", List.of("java"));

    /** JSON has no NaN or Infinity, so they travel as strings. */
    private static final JsonSerializer<Double> NUMBER = (value, type, context) ->
            Double.isFinite(value) ? new JsonPrimitive(value) : new JsonPrimitive(value.toString());

    private static final Gson GSON = new GsonBuilder()
            .registerTypeAdapter(Double.class, NUMBER)
            .registerTypeAdapter(double.class, NUMBER)
            .serializeNulls()
            .create();

    private record Request(long id, String op, JsonObject args) {}

    private record Args(JsonObject json) {
        int integer(String name) {
            return json.get(name).getAsInt();
        }

        long seed() {
            return Long.parseLong(json.get("seed").getAsString());
        }

        List<String> labels(String name) {
            return json.getAsJsonArray(name).asList().stream().map(JsonElement::getAsString).toList();
        }

        double[] numbers(String name) {
            return json.getAsJsonArray(name).asList().stream().mapToDouble(JsonElement::getAsDouble).toArray();
        }
    }

    public static void main(String[] arguments) {
        var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        var replies = new PrintWriter(System.out, true, UTF_8);
        System.setOut(System.err); // whatever else is printed goes to the log
        requests.lines().forEach(line -> replies.println(answer(GSON.fromJson(line, Request.class))));
    }

    private static String answer(Request request) {
        try {
            Object result = request.op().equals("hello")
                    ? HELLO
                    : OPERATIONS.get(request.op()).apply(new Args(request.args()));
            return reply(request, "result", result);
        } catch (Evaluation.InvalidInputException invalid) {
            return reply(request, "rejected", invalid.getMessage());
        } catch (RuntimeException | StackOverflowError fault) {
            return reply(request, "error", fault.toString());
        }
    }

    private static String reply(Request request, String kind, Object value) {
        return GSON.toJson(Map.of("id", request.id(), kind, value));
    }
}
