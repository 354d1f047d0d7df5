package dev.headroom.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.io.input.ReaderInputStream;

/** The start of a log, from which its format and dialect are told. */
public final class Head {
  public static final int BYTES = 256 << 10;

  private final byte[] bytes;
  private final Packaging packaging;
  private final String text;
  private final List<String> lines;

  private Head(byte[] bytes, Packaging packaging) {
    this.bytes = bytes;
    this.packaging = packaging;
    text = Lines.decode(bytes, 0, wholeLinesEnd()).replaceFirst("^\uFEFF", "");
    lines = text.lines().toList();
  }

  static Head read(InputStream in, Packaging packaging) throws IOException {
    return new Head(in.readNBytes(BYTES), packaging);
  }

  /** Turns UTF-16, as Windows tools save text, into UTF-8. Needs a stream that can be reset. */
  static InputStream asUtf8(InputStream in) throws IOException {
    in.mark(4);
    byte[] start = in.readNBytes(4);
    in.reset();
    if (!isUtf16(start, start.length)) {
      return in;
    }
    Charset charset =
        start[0] == 0 || start[0] == (byte) 0xFE
            ? StandardCharsets.UTF_16BE
            : StandardCharsets.UTF_16LE;
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, charset))
        .setCharset(UTF_8)
        .get();
  }

  static boolean isUtf16(byte[] bytes, int length) {
    if (length < 4) {
      return false;
    }
    int mark = (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
    boolean zerosAlternate =
        (bytes[0] == 0) == (bytes[2] == 0)
            && (bytes[1] == 0) == (bytes[3] == 0)
            && (bytes[0] == 0) != (bytes[1] == 0);
    return mark == 0xFFFE || mark == 0xFEFF || zerosAlternate;
  }

  public boolean isParquet() {
    return packaging == Packaging.PARQUET;
  }

  public String text() {
    return text;
  }

  /** Its lines; line n of the log is at index n - 1. */
  public List<String> lines() {
    return lines;
  }

  /** The first line that is not blank, stripped; empty if there is none. */
  public String firstLine() {
    return lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("").strip();
  }

  /** Whether the log holds nothing but white space. */
  public boolean isEmpty() {
    return bytes.length < BYTES && text.isBlank();
  }

  /** Whether the first line is longer than the head. */
  public boolean hasEndlessLine() {
    return bytes.length == BYTES && lines.size() <= 1;
  }

  public boolean isUtf8() {
    return Lines.isUtf8(bytes, 0, wholeLinesEnd());
  }

  InputStream bytes() {
    return new ByteArrayInputStream(bytes);
  }

  /** The end of the last whole line, or of the last whole character where there is no line end. */
  private int wholeLinesEnd() {
    if (bytes.length < BYTES) {
      return bytes.length;
    }
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') {
      end--;
    }
    if (end == 0) {
      end = bytes.length;
      while (end > 0 && bytes[end - 1] < 0) {
        end--;
      }
    }
    return end;
  }
}
