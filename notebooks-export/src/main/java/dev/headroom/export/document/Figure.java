package dev.headroom.export.document;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import dev.headroom.data.user.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chart, which the page's script draws.
 *
 * @param kind the name of the script's function for it
 * @param content what that function takes
 * @param values what it draws, as a folded table that needs neither a pointer nor a script; null
 *     where a table beside it has them
 */
public record Figure(
    String kind, String title, String caption, Record content, @Nullable Grid<?> values)
    implements Block {
  private static final MathContext SHOWN_DIGITS = new MathContext(7);
  private static final ObjectMapper JSON =
      new ObjectMapper().registerModule(new SimpleModule().addSerializer(new PrintableText()));

  private static final class PrintableText extends ToStringSerializerBase {
    private static final long serialVersionUID = 1L;

    PrintableText() {
      super(String.class);
    }

    @Override
    public String valueToString(Object text) {
      return Words.printable(text.toString());
    }
  }

  /** Numbers for a chart, with no more digits than a tooltip could use. */
  public static List<BigDecimal> point(double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> BigDecimal.valueOf(value).round(SHOWN_DIGITS))
        .toList();
  }

  @Override
  public List<String> lines() {
    return List.of();
  }

  List<Phrase> phrases() {
    return Phrase.of(caption);
  }

  String data() {
    return JSON.valueToTree(content).toString();
  }
}
