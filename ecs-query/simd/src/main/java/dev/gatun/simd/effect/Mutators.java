package dev.gatun.simd.effect;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.security.MessageDigest;
import java.text.Format;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.DoubleSummaryStatistics;
import java.util.Formatter;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Checksum;

/** Which of the JDK's methods change their receiver, or an argument. */
final class Mutators {
  /** What a method does to its receiver. */
  enum Change {
    NONE,
    /** Moves a position of its own, which a fresh wrapper of a shared object may do. */
    POSITION,
    CONTENTS
  }

  private record Rule(Class<?> type, Change change, Pattern names) {
    Rule(Class<?> type, Change change, String names) {
      this(type, change, Pattern.compile(names));
    }
  }

  /** The rules are compiled only for a system that calls such a class at all. */
  private static final class Table {
    static final List<Rule> RULES =
        List.of(
            contents(
                Collection.class,
                "(add|remove|retain|offer|poll|set|insert|replace).*|push|pop|clear|sort"
                    + "|ensureCapacity|trimToSize"),
            contents(Map.class, "(put|remove|replace|compute|poll|set).*|merge|clear|load"),
            contents(Map.Entry.class, "setValue"),
            contents(Iterator.class, "remove|set|add"),
            position(Iterator.class, "next|next(?!Index).+|previous|forEachRemaining"),
            position(StringTokenizer.class, "next.*"),
            contents(BitSet.class, "set|clear|flip|and|andNot|or|xor"),
            contents(Buffer.class, "put.*|append|compact"),
            contents(
                Appendable.class, "(append|delete|set).*|insert|replace|reverse|repeat|trimToSize"),
            contents(StringJoiner.class, "add|merge|setEmptyValue"),
            contents(MemorySegment.class, "set.*|fill|copyFrom"),
            contents(
                RandomGenerator.class,
                "(next|split|jump|leap|copyAnd).*|setSeed|ints|longs|doubles|equiDoubles"),
            contents(IntSummaryStatistics.class, "accept|combine"),
            contents(LongSummaryStatistics.class, "accept|combine"),
            contents(DoubleSummaryStatistics.class, "accept|combine"),
            contents(OutputStream.class, "write.*|reset"),
            contents(Writer.class, "write|newLine"),
            contents(InputStream.class, "(read|skip).*|reset|transferTo"),
            contents(Reader.class, "(read|skip).*|reset|transferTo"),
            contents(Checksum.class, "update|reset"),
            contents(MessageDigest.class, "update|digest|reset"),
            contents(Matcher.class, "find|matches|lookingAt|reset|region|(replace|append).*"),
            contents(Format.class, "(format|parse|set|apply).*"),
            contents(Formatter.class, "format"),
            contents(Calendar.class, "set.*|add|roll|clear"),
            contents(Date.class, "set.*"));

    private Table() {}
  }

  private Mutators() {}

  static Change ofReceiver(Call call) {
    Class<?> owner = call.owner();
    if (call.kind() == Call.Kind.STATIC || Referent.UNTRACKED.containsAll(call.receiver())) {
      return Change.NONE;
    }
    if (Buffer.class.isAssignableFrom(owner) && movesBuffer(call)) {
      return Change.POSITION;
    }
    if (owner.getName().startsWith("java.awt.") && call.name().startsWith("set")) {
      return Change.CONTENTS;
    }
    if (owner == Object.class || owner == Record.class) {
      return Change.NONE;
    }
    for (Rule rule : Table.RULES) {
      if (rule.type.isAssignableFrom(owner) && rule.names.matcher(call.name()).matches()) {
        return rule.change;
      }
    }
    return Change.NONE;
  }

  /** Returns whether the receiver may keep the arguments. */
  static boolean stores(Call call) {
    return call.kind() != Call.Kind.STATIC
        && call.owner() != AssertionError.class
        && call.name()
            .matches(
                "<init>|(add|put|offer|set|insert|replace|compute|compareAnd|weakCompareAnd).*"
                    + "|push|merge|lazySet|(get|update|accumulate)And.*");
  }

  /** Returns the places of the arguments that a call fills or draws from. */
  static List<Integer> ofArguments(Call call) {
    String name = call.name();
    List<ClassDesc> parameters = call.type().parameterList();
    if (parameters.isEmpty()) {
      return List.of();
    }
    boolean fillsFirst =
        switch (call.owner().getName()) {
          case "java.util.Arrays" -> name.matches("fill|sort|setAll|parallel.*");
          case "java.util.Collections" ->
              name.matches("sort|shuffle|reverse|swap|fill|copy|rotate|replaceAll|addAll");
          case "java.lang.reflect.Array" -> name.startsWith("set");
          // The other modes of access are atomic, or ordered on purpose.
          case "java.lang.invoke.VarHandle" -> name.equals("set") && parameters.size() > 1;
          default -> name.matches("toArray|drainTo|nextBytes|into(Array|MemorySegment)");
        };
    if (fillsFirst) {
      return name.equals("shuffle") && parameters.size() == 2 ? List.of(0, 1) : List.of(0);
    }
    boolean fillsLast =
        name.matches("arraycopy|getChars|read(Fully|NBytes)?")
            || (name.equals("get") && Buffer.class.isAssignableFrom(call.owner()))
            || (name.equals("copy") && call.owner() == MemorySegment.class);
    for (int place = parameters.size() - 1; fillsLast && place >= 0; place--) {
      ClassDesc type = parameters.get(place);
      if (!type.isPrimitive() && !type.displayName().equals("ValueLayout")) {
        return List.of(place);
      }
    }
    return List.of();
  }

  /** Of the engine's objects, users fill grids and structs. */
  static boolean changesEngineObject(String method) {
    return method.equals("rebuild") || method.equals("refresh") || method.startsWith("set");
  }

  /** A buffer's absolute reads begin with an index, and its settings are read with no argument. */
  private static boolean movesBuffer(Call call) {
    List<ClassDesc> parameters = call.type().parameterList();
    if (call.name().startsWith("get")) {
      return !call.name().equals("getClass")
          && (parameters.isEmpty() || !parameters.getFirst().equals(ConstantDescs.CD_int));
    }
    return call.name()
        .matches(parameters.isEmpty() ? "flip|clear|rewind|mark|reset" : "position|limit|order");
  }

  private static Rule contents(Class<?> type, String names) {
    return new Rule(type, Change.CONTENTS, names);
  }

  private static Rule position(Class<?> type, String names) {
    return new Rule(type, Change.POSITION, names);
  }
}
