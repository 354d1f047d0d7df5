package dev.headroom.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * The one place where bytes become text. ICU tells which form of Unicode they are in, and text that
 * is in none is Windows-1252. {@code --encoding} overrules both.
 */
final class TextDecoding {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
  private static final int SIGNATURE_BYTES = 32;

  /** ICU's confidence runs from 0 to 100, and any bytes at all reach 10 as UTF-16. */
  private static final int LEAST_CONFIDENCE = 50;

  private static final ThreadLocal<CharsetDetector> DETECTOR =
      ThreadLocal.withInitial(TextDecoding::detectorOfUnicode);

  private TextDecoding() {}

  /** The charset of text that begins with these bytes, if it is UTF-16 or UTF-32. */
  static Optional<Charset> wideCharset(byte[] start) {
    return unicodeForm(Arrays.copyOf(start, Math.min(start.length, SIGNATURE_BYTES)))
        .filter(charset -> !charset.equals(UTF_8));
  }

  /** The same text in UTF-8. Reading fails at bytes that the charset does not have. */
  static InputStream toUtf8(InputStream in, Charset charset) throws IOException {
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, charset.newDecoder()))
        .setCharset(UTF_8)
        .get();
  }

  /**
   * Text in UTF-8 or, if the bytes are not that, in Windows-1252. An accent that macOS keeps apart
   * is joined to its letter.
   */
  static String decode(byte[] bytes, int from, int to) {
    byte[] text = Arrays.copyOfRange(bytes, from, to);
    return Normalizer.normalize(
        new String(text, unicodeForm(text).filter(UTF_8::equals).orElse(WINDOWS_1252)),
        Normalizer.Form.NFC);
  }

  private static Optional<Charset> unicodeForm(byte[] bytes) {
    return Optional.ofNullable(DETECTOR.get().setText(bytes).detect())
        .filter(match -> match.getConfidence() >= LEAST_CONFIDENCE)
        .map(match -> Charset.forName(match.getName()));
  }

  /** ICU's other guesses go by the statistics of prose, and misread a table with a few names. */
  @SuppressWarnings("deprecation") // ICU has no other way to narrow its guesses.
  private static CharsetDetector detectorOfUnicode() {
    CharsetDetector detector = new CharsetDetector();
    for (String name : CharsetDetector.getAllDetectableCharsets()) {
      detector.setDetectableCharset(name, name.startsWith("UTF-"));
    }
    return detector;
  }

  /** The end of the last ASCII byte, at which text can be cut without cutting a character. */
  static int safeEnd(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] < 0) {
      end--;
    }
    return end;
  }

  /** A reader for text that need not have lines, such as JSON. */
  static Reader reader(InputStream in) {
    return new Reader() {
      private static final int BLOCK_BYTES = 1 << 16;
      private final PushbackInputStream bytes = new PushbackInputStream(in, BLOCK_BYTES);
      private CharBuffer block = CharBuffer.allocate(0);

      @Override
      public int read(char[] target, int offset, int length) throws IOException {
        if (!block.hasRemaining()) {
          byte[] next = bytes.readNBytes(BLOCK_BYTES);
          int end = next.length < BLOCK_BYTES || safeEnd(next) == 0 ? next.length : safeEnd(next);
          bytes.unread(next, end, next.length - end);
          block = CharBuffer.wrap(decode(next, 0, end).replace('\uFEFF', ' ').toCharArray());
        }
        int count = Math.min(length, block.remaining());
        block.get(target, offset, count);
        return count == 0 && length > 0 ? -1 : count;
      }

      @Override
      public void close() throws IOException {
        bytes.close();
      }
    };
  }
}
