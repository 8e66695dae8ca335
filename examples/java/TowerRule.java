// A Jenga rule in Java, with the adapter that puts the lab's requests to it. Java 17 or later.
//
//   physics-lab sweep jenga --rule "exec:java examples/java/TowerRule.java" --cases 200

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

public class TowerRule {
    /** Each layer under another has its middle block, or both of its side blocks. */
    static boolean stands(List<String> layers) {
        boolean loaded = false;
        for (int level = layers.size() - 1; level >= 0; level--) {
            String layer = layers.get(level);
            if (loaded && layer.charAt(1) != '1' && !layer.equals("101")) return false;
            loaded |= layer.contains("1");
        }
        return true;
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            var request = (Map<?, ?>) new Json(line).value();
            if (request.get("kind").equals("jenga")) {
                var layers = (List<?>) ((Map<?, ?>) request.get("case")).get("layers");
                boolean stands = stands(layers.stream().map(String::valueOf).toList());
                System.out.println("{\"stands\": " + stands + "}");
            } else {
                System.out.println("{}");
            }
            System.out.flush();
        }
    }

    /** Reads requests with no library, and leaves escapes as they are. Use your own, if any. */
    static class Json {
        private static final Pattern TOKEN =
                Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[^\\s\\[\\]{},:\"]+");

        private final List<String> tokens;
        private int next;

        Json(String text) {
            tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
        }

        Object value() {
            String token = tokens.get(next++);
            return switch (token.charAt(0)) {
                case '{' -> {
                    var map = new HashMap<Object, Object>();
                    while (!closedBy("}")) map.put(value(), value());
                    yield map;
                }
                case '[' -> {
                    var list = new ArrayList<Object>();
                    while (!closedBy("]")) list.add(value());
                    yield list;
                }
                case '"' -> token.substring(1, token.length() - 1);
                case 't', 'f' -> Boolean.valueOf(token);
                case 'n' -> null;
                default -> Double.valueOf(token);
            };
        }

        private boolean closedBy(String bracket) {
            boolean closed = tokens.get(next).equals(bracket);
            if (closed) next++;
            return closed;
        }
    }
}
