package dev.headroom.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * One column of a row group, as one page. Parquet's writer of whole records spends most of its time
 * on nesting and on dictionaries of numbers, which these tables have no use for; filling the page
 * here is several times faster. The library still does the run lengths, the statistics and the
 * file.
 */
final class ColumnChunk {
  /** Text with more distinct values than this, such as ids, is stored plainly. */
  private static final int MOST_WORDS = 4_096;

  private final ColumnDescriptor column;
  private final Statistics<?> statistics;
  private final Map<String, Integer> words = new LinkedHashMap<>();
  private final BitSet nulls = new BitSet();
  private final BitSet truths = new BitSet();

  /** The values in the plain encoding or, while text has a dictionary, their numbers in it. */
  private ByteBuffer values = buffer(256);

  private boolean hasDictionary;
  private int count;
  private int booleans;

  ColumnChunk(ColumnDescriptor column) {
    this.column = column;
    statistics = Statistics.createStats(column.getPrimitiveType());
    hasDictionary = column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
  }

  void add(@Nullable Object cell) {
    count++;
    if (cell instanceof Long number) {
      reserve(Long.BYTES).putLong(number);
      statistics.updateStats(number.longValue());
    } else if (cell instanceof String text) {
      addText(text);
    } else if (cell instanceof Double number) {
      reserve(Double.BYTES).putDouble(number);
      statistics.updateStats(number.doubleValue());
    } else if (cell instanceof Boolean truth) {
      truths.set(booleans++, truth);
      statistics.updateStats(truth.booleanValue());
    } else if (column.getMaxDefinitionLevel() > 0) {
      nulls.set(count - 1);
      statistics.incrementNumNulls();
    } else {
      throw new IllegalStateException("Column " + column + " has no value");
    }
  }

  void writeTo(ParquetFileWriter file) throws IOException {
    file.startColumn(column, count, CompressionCodecName.SNAPPY);
    BytesInput encoded = BytesInput.from(written());
    boolean byDictionary = hasDictionary && !words.isEmpty();
    if (byDictionary) {
      ByteBuffer numbers = values;
      int width = Math.max(1, BytesUtils.getWidthFromMaxInt(words.size() - 1));
      encoded =
          BytesInput.concat(
              BytesInput.from(new byte[] {(byte) width}),
              runLengths(
                  width,
                  numbers.position() / Integer.BYTES,
                  index -> numbers.getInt(index * Integer.BYTES)));
      values = buffer(256);
      words.keySet().forEach(this::addPlain);
      byte[] dictionary = written();
      file.writeDictionaryPage(
          new DictionaryPage(
              BytesInput.from(Snappy.compress(dictionary)),
              dictionary.length,
              words.size(),
              Encoding.PLAIN));
    } else if (booleans > 0) {
      encoded =
          BytesInput.from(
              Arrays.copyOf(truths.toByteArray(), (booleans + Byte.SIZE - 1) / Byte.SIZE));
    }
    if (column.getMaxDefinitionLevel() > 0) {
      BytesInput levels = runLengths(1, count, index -> nulls.get(index) ? 0 : 1);
      encoded = BytesInput.concat(BytesInput.fromInt((int) levels.size()), levels, encoded);
    }
    byte[] page = encoded.toByteArray();
    file.writeDataPage(
        count,
        page.length,
        BytesInput.from(Snappy.compress(page)),
        statistics,
        count,
        Encoding.RLE,
        Encoding.RLE,
        byDictionary ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
    file.endColumn();
  }

  private void addText(String text) {
    if (!hasDictionary) {
      addPlain(text);
      return;
    }
    Integer number = words.get(text);
    reserve(Integer.BYTES).putInt(number == null ? words.size() : number);
    if (number == null) {
      words.put(text, words.size());
    }
    if (words.size() > MOST_WORDS) {
      List<String> byNumber = List.copyOf(words.keySet());
      ByteBuffer numbers = values.flip();
      values = buffer(numbers.capacity());
      hasDictionary = false;
      while (numbers.hasRemaining()) {
        addPlain(byNumber.get(numbers.getInt()));
      }
    }
  }

  private void addPlain(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    reserve(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    statistics.updateStats(Binary.fromConstantByteArray(bytes));
  }

  private byte[] written() {
    byte[] bytes = new byte[values.position()];
    values.get(0, bytes);
    return bytes;
  }

  private ByteBuffer reserve(int bytes) {
    if (values.remaining() < bytes) {
      values = buffer(2 * values.capacity() + bytes).put(values.flip());
    }
    return values;
  }

  private static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static BytesInput runLengths(int width, int length, IntUnaryOperator valueAt)
      throws IOException {
    RunLengthBitPackingHybridEncoder encoder =
        new RunLengthBitPackingHybridEncoder(
            width, 1 << 10, 1 << 20, new HeapByteBufferAllocator());
    for (int index = 0; index < length; index++) {
      encoder.writeInt(valueAt.applyAsInt(index));
    }
    return encoder.toBytes();
  }
}
