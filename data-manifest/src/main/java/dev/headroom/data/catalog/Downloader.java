package dev.headroom.data.catalog;

import dev.headroom.data.user.Progress;
import dev.headroom.data.user.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;

/**
 * Downloads a file over HTTP. A try that breaks off is taken up where it ended, if the server
 * allows.
 *
 * @param timeout the longest wait for a connection, or for the next bytes
 * @param pause the wait before the second try, which doubles after each
 */
record Downloader(Duration timeout, Duration pause, Progress progress) {
  private static final int TRIES = 4;
  private static final int MOST_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Set<Integer> WORTH_ANOTHER_TRY = Set.of(408, 429, 500, 502, 503, 504);

  /** An answer that another try would not change. */
  private static final class RefusedException extends IOException {
    private static final long serialVersionUID = 1L;

    RefusedException(String message) {
      super(message);
    }
  }

  /** Fills a file that is empty. */
  void download(URI address, Path target) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        transfer(address, target);
        return;
      } catch (IOException e) {
        if (e instanceof RefusedException || attempt == TRIES) {
          throw e;
        }
        progress.warn("The download failed (" + cause(e) + "). Trying again.");
        sleep(pause.toMillis() << (attempt - 1));
      }
    }
  }

  static String cause(IOException fault) {
    return fault instanceof UnknownHostException
        ? "unknown host " + fault.getMessage()
        : String.valueOf(fault.getMessage());
  }

  private void transfer(URI address, Path target) throws IOException {
    long have = Files.size(target);
    HttpURLConnection connection = connect(address, have);
    boolean resumes = connection.getResponseCode() == HttpURLConnection.HTTP_PARTIAL;
    long done = resumes ? have : 0;
    long total =
        connection.getContentLengthLong() < 0 ? -1 : done + connection.getContentLengthLong();
    try (InputStream in = connection.getInputStream();
        OutputStream out =
            Files.newOutputStream(
                target,
                resumes ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING)) {
      byte[] buffer = new byte[1 << 16];
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        out.write(buffer, 0, read);
        done += read;
        progress.advance("Downloading", total > 0 ? (double) done / (double) total : 0);
      }
    }
    if (done < total) {
      throw new EOFException(
          "it ended after " + Words.count(done) + " of " + Words.count(total, "byte"));
    }
  }

  private HttpURLConnection connect(URI first, long from) throws IOException {
    URL address = first.toURL();
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      HttpURLConnection connection = (HttpURLConnection) address.openConnection();
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout((int) timeout.toMillis());
      connection.setReadTimeout((int) timeout.toMillis());
      connection.setRequestProperty("Accept", "*/*");
      if (from > 0) {
        connection.setRequestProperty("Range", "bytes=" + from + "-");
      }
      int status = connection.getResponseCode();
      if (!REDIRECTS.contains(status) || connection.getHeaderField("Location") == null) {
        return accepted(connection, status, from);
      }
      address = redirected(address, connection.getHeaderField("Location"));
      connection.disconnect();
    }
    throw new RefusedException("more than " + MOST_REDIRECTS + " redirects");
  }

  /** Never from HTTPS to HTTP, and never to another kind of address. */
  private static URL redirected(URL from, String location) throws IOException {
    try {
      URI to = from.toURI().resolve(new URI(location));
      if (to.getHost() == null
          || (!"https".equals(to.getScheme()) && !from.getProtocol().equals(to.getScheme()))) {
        throw new RefusedException("a redirect to " + Words.quote(location));
      }
      return to.toURL();
    } catch (URISyntaxException e) {
      throw new IOException("a redirect to " + Words.quote(location), e);
    }
  }

  private static HttpURLConnection accepted(HttpURLConnection connection, int status, long from)
      throws IOException {
    boolean resumes =
        status == HttpURLConnection.HTTP_PARTIAL
            && String.valueOf(connection.getHeaderField("Content-Range"))
                .startsWith("bytes " + from + "-");
    boolean whole = status == HttpURLConnection.HTTP_OK;
    if (resumes
        || (whole && !String.valueOf(connection.getContentType()).startsWith("text/html"))) {
      return connection;
    }
    connection.disconnect();
    String answer =
        whole ? "the server sent a web page in place of the file" : "the server answered " + status;
    throw WORTH_ANOTHER_TRY.contains(status)
        ? new IOException(answer)
        : new RefusedException(answer);
  }

  private static void sleep(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
