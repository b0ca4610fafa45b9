package dev.gatun.embed.internal.ctext;

import dev.gatun.embed.error.EmbedError;
import dev.gatun.error.GatunException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits C text into words and single marks, and skips white space and comments. */
final class Lexer {
  /** A word or mark, or the empty text at the end. */
  record Token(String text, int offset) {
    boolean isWord() {
      return !text.isEmpty() && isWordPart(text.codePointAt(0));
    }

    boolean isName() {
      return isWord() && !Character.isDigit(text.codePointAt(0));
    }

    @Override
    public String toString() {
      return text.isEmpty() ? "the end" : "\"" + text + "\"";
    }
  }

  private static final Pattern BLANK =
      Pattern.compile("(?s)[\\p{javaWhitespace}\\p{javaSpaceChar}]+|//[^\r\n]*|/\\*.*?\\*/");

  private final String owner;
  private final String text;
  private final Matcher blank;
  private int offset;
  private Token next;

  Lexer(String owner, String text) {
    this.owner = owner;
    this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    this.blank = BLANK.matcher(this.text);
    this.next = scan();
  }

  Token peek() {
    return next;
  }

  Token take() {
    Token taken = next;
    next = scan();
    return taken;
  }

  boolean skip(String expected) {
    boolean found = next.text().equals(expected);
    if (found) {
      take();
    }
    return found;
  }

  void expect(String expected, String remedy) {
    if (!skip(expected)) {
      throw error(next, "expected \"%s\" and found %s. %s".formatted(expected, next, remedy));
    }
  }

  GatunException error(Token at, String fault) {
    String[] lines = text.substring(0, at.offset()).split("\r\n|\r|\n", -1);
    String last = lines[lines.length - 1];
    return EmbedError.BAD_FIELD_TEXT.exception(
        "The fields of %s, line %s, column %s: %s"
            .formatted(owner, lines.length, last.codePointCount(0, last.length()) + 1, fault));
  }

  private Token scan() {
    skipBlanks();
    int start = offset;
    while (offset < text.length() && isWordPart(text.codePointAt(offset))) {
      offset += Character.charCount(text.codePointAt(offset));
    }
    if (offset == start && offset < text.length()) {
      offset += Character.charCount(text.codePointAt(offset));
    }
    return new Token(text.substring(start, offset), start);
  }

  private void skipBlanks() {
    while (blank.region(offset, text.length()).lookingAt()) {
      offset = blank.end();
    }
    if (text.startsWith("/*", offset)) {
      throw error(new Token("/*", offset), "this comment never ends. Close it with */.");
    }
  }

  private static boolean isWordPart(int c) {
    return c == '_' || Character.isLetterOrDigit(c) || (c > 127 && CNames.isNamePart(c));
  }
}
