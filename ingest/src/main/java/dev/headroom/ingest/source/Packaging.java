package dev.headroom.ingest.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/** How bytes are wrapped, told from their first few and never from a file's name. */
public enum Packaging {
  PLAIN,
  GZIP,
  BZIP2,
  XZ,
  ZSTD,
  ZIP,
  TAR,
  PARQUET,
  OLD_WORKBOOK;

  static final int SIGNATURE_BYTES = 512;

  static Packaging of(byte[] bytes, int length) {
    String start = new String(bytes, 0, Math.min(length, 10), ISO_8859_1);
    if (start.startsWith("\u001f\u008b")) {
      return GZIP;
    } else if (start.startsWith("BZh")
        && BZip2CompressorInputStream.matches(bytes, length)
        && (start.endsWith("1AY&SY") || start.contains("rE8P"))) {
      return BZIP2;
    } else if (XZCompressorInputStream.matches(bytes, length)) {
      return XZ;
    } else if (start.startsWith("(\u00b5/\u00fd")) {
      return ZSTD;
    } else if (start.startsWith("PK\u0003\u0004") || start.startsWith("PK\u0005\u0006")) {
      return ZIP;
    } else if (start.startsWith("PAR1")) {
      return PARQUET;
    } else if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      return OLD_WORKBOOK;
    }
    return TarArchiveInputStream.matches(bytes, length) ? TAR : PLAIN;
  }

  boolean isCompression() {
    return this == GZIP || this == BZIP2 || this == XZ || this == ZSTD;
  }

  InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case GZIP -> new GzipCompressorInputStream(in, /* decompressConcatenated= */ true);
      case BZIP2 -> new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
      case XZ -> new XZCompressorInputStream(in, /* decompressConcatenated= */ true);
      case ZSTD -> new ZstdCompressorInputStream(in);
      default -> throw new IllegalStateException(this + " is no compression");
    };
  }
}
