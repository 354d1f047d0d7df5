package dev.headroom.ingest.format.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Numbers;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Spells the values of one Parquet column as a CSV would hold them. */
final class ParquetCell {
  private static final Map<String, Integer> PANDAS_SPAN_DECIMALS =
      Map.of("timedelta64[ms]", 3, "timedelta64[us]", 6, "timedelta64[ns]", 9);

  private final PrimitiveType type;
  private final int decimals;

  /**
   * Takes pandas's description of the file, which alone tells that an integer is a length of time.
   */
  ParquetCell(String file, Type field, String pandas) {
    if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
      throw new UserError(
          file
              + ": the column "
              + Words.quote(field.getName())
              + " holds lists or structures. Give it one value a row, or map another with"
              + " --column.");
    }
    type = field.asPrimitiveType();
    decimals =
        type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal
            ? decimal.getScale()
            : spanDecimals(field.getName(), pandas);
  }

  String text(Group row, int field) {
    return switch (type.getPrimitiveTypeName()) {
      case INT32 -> integer(row.getInteger(field, 0));
      case INT64 -> integer(row.getLong(field, 0));
      case DOUBLE, FLOAT -> {
        String text = row.getValueToString(field, 0);
        yield Double.isFinite(Double.parseDouble(text))
            ? Numbers.unambiguous(new BigDecimal(text))
            : text;
      }
      case BOOLEAN -> row.getValueToString(field, 0);
      case INT96 -> {
        NanoTime time = NanoTime.fromBinary(row.getInt96(field, 0));
        yield LocalDate.EPOCH
                .with(JulianFields.JULIAN_DAY, time.getJulianDay())
                .atStartOfDay()
                .plusNanos(time.getTimeOfDayNanos())
            + "Z";
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation
              ? Numbers.unambiguous(
                  new BigDecimal(new BigInteger(row.getBinary(field, 0).getBytes()), decimals))
              : Cells.strip(row.getString(field, 0));
    };
  }

  private String integer(long value) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
      LocalDateTime time =
          LocalDate.EPOCH
              .atStartOfDay()
              .plus(value, ChronoUnit.valueOf(timestamp.getUnit().name()));
      return time + (timestamp.isAdjustedToUTC() ? "Z" : "");
    }
    return meaning instanceof DateLogicalTypeAnnotation
        ? LocalDate.ofEpochDay(value).toString()
        : Numbers.unambiguous(BigDecimal.valueOf(value, decimals));
  }

  private static int spanDecimals(String column, String pandas) {
    try {
      for (JsonNode described : new ObjectMapper().readTree(pandas).path("columns")) {
        if (described.path("field_name").asText().equals(column)) {
          return PANDAS_SPAN_DECIMALS.getOrDefault(described.path("numpy_type").asText(), 0);
        }
      }
      return 0;
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
