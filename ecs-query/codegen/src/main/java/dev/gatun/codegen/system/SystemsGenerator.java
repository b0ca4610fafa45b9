package dev.gatun.codegen.system;

import static javax.lang.model.element.Modifier.ABSTRACT;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.codegen.source.Api;
import dev.gatun.codegen.source.CompileError;
import dev.gatun.codegen.source.Mirrors;
import dev.gatun.codegen.source.Names;
import dev.gatun.codegen.source.Role;
import dev.gatun.codegen.source.Specs;
import dev.gatun.codegen.source.TypeContext;
import dev.gatun.codegen.system.ParameterRules.DeclarationKind;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Checks the systems of one class, and generates the class that lists and calls them. */
public final class SystemsGenerator {
  private static final TypeName LIST =
      ParameterizedTypeName.get(ClassName.get(List.class), Api.SYSTEM_DESCRIPTOR);

  private final TypeContext context;
  private final TypeElement owner;
  private final List<ExecutableElement> systems;

  private SystemsGenerator(TypeContext context) {
    this.context = context;
    this.owner = context.source();
    this.systems =
        ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
            .filter(Role::isSystem)
            .toList();
  }

  /** Returns the class, or nothing if the context is not clean. */
  public static List<TypeSpec> generate(TypeContext context) {
    SystemsGenerator generator = new SystemsGenerator(context);
    generator.check();
    return context.isClean() ? List.of(generator.write()) : List.of();
  }

  private static boolean isStatic(ExecutableElement method) {
    return method.getModifiers().contains(STATIC);
  }

  private static String constantOf(ExecutableElement method) {
    return Names.constant(method.getSimpleName().toString());
  }

  private void check() {
    context.checkAccessible(context.types().erasure(owner.asType()), owner);
    Map<String, String> constants = new HashMap<>();
    constants.put("ALL", "is the list of all systems");
    constants.put(
        ClassName.get(owner).topLevelClassName().simpleName(), "is the name of its class");
    for (ExecutableElement method : systems) {
      String subject = owner.getSimpleName() + "." + method.getSimpleName();
      checkShape(method, subject);
      String constant = constantOf(method);
      String rival = constants.putIfAbsent(constant, "the method %s needs too".formatted(method));
      if (rival != null) {
        context.report(
            CompileError.NAME_CLASH,
            method,
            "%s needs the constant %s, which %s. Rename the method."
                .formatted(subject, constant, rival));
      }
      SpaceRules.check(context, method, subject);
      QueryRules.check(
          context, method, DeclarationKind.of(method), subject, method.getParameters());
    }
  }

  private void checkShape(ExecutableElement method, String subject) {
    if (method.getModifiers().contains(PRIVATE)) {
      context.report(
          CompileError.INACCESSIBLE,
          method,
          subject + " is private, so its loop cannot call it. Make it package-private or public.");
    }
    if (!method.getTypeParameters().isEmpty()
        || (!isStatic(method) && !owner.getTypeParameters().isEmpty())) {
      context.report(
          CompileError.GENERIC,
          method,
          subject
              + " or its receiver has type parameters, which nothing would fill in. Remove them.");
    }
    if (Role.SYSTEM_KINDS.stream().filter(kind -> Mirrors.has(method, kind)).count() > 1) {
      context.report(
          CompileError.BAD_SYSTEM,
          method,
          subject + " has more than one of @Each, @EachCell, @EachChunk and @Once. Keep one.");
    }
    if (method.getReturnType().getKind() != TypeKind.VOID) {
      context.report(
          CompileError.BAD_SYSTEM,
          method,
          subject
              + " returns a value, which nothing would receive. Make it void, and put results in a component, a resource or an event.");
    }
    if (!context.throwsOnly(method, Exception.class)) {
      context.report(
          CompileError.BAD_SYSTEM,
          method,
          subject + " throws Throwable. Declare Exception instead.");
    }
  }

  private TypeSpec write() {
    ClassName name = Names.beside(owner, "Systems");
    TypeSpec.Builder type =
        Specs.classFor(owner, name)
            .addJavadoc(
                "The systems of {@link $T}, ready to be added to a schedule.\n",
                ClassName.get(owner))
            .addModifiers(FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    Names loops = new Names(List.of());
    for (ExecutableElement method : systems) {
      String loop = loops.unique(Names.capitalized(method.getSimpleName().toString()) + "Loop");
      type.addField(constant(method, name.nestedClass(loop)));
      type.addType(loop(method, loop));
    }
    boolean hasInstances = !systems.stream().allMatch(SystemsGenerator::isStatic);
    boolean constructs = hasInstances && hasPlainConstructor();
    if (constructs) {
      // One supplier for all of the methods, so that a schedule can give them one receiver.
      type.addField(
          FieldSpec.builder(
                  ParameterizedTypeName.get(ClassName.get(Supplier.class), ClassName.get(owner)),
                  "newReceiver",
                  PRIVATE,
                  STATIC,
                  FINAL)
              .addAnnotation(Specs.suppress("UnnecessaryLambda"))
              .initializer("$T::new", owner)
              .build());
    }
    CodeBlock all =
        listOfAll(
            m -> CodeBlock.of(constructs ? "$L.withReceiver(newReceiver)" : "$L", constantOf(m)));
    type.addField(
        FieldSpec.builder(LIST, "ALL", PUBLIC, STATIC, FINAL)
            .addJavadoc("All of the systems, in the order of their declaration.\n")
            .initializer(all)
            .build());
    if (hasInstances) {
      addFactories(type);
    }
    return type.addStaticBlock(
            CodeBlock.of(
                "$T.register($T.class, ALL.toArray($T[]::new));\n",
                Api.DESCRIPTORS,
                name,
                Api.SYSTEM_DESCRIPTOR))
        .build();
  }

  /** Writes the class that calls one system, so that no call in its loop has a second target. */
  private TypeSpec loop(ExecutableElement method, String name) {
    MethodSpec.Builder run =
        Specs.override("run", TypeName.VOID)
            .addParameter(Specs.values(context), "arguments")
            .addParameter(Api.ROW_CURSOR, "rows")
            .addParameter(int.class, "from")
            .addParameter(int.class, "to");
    if (!method.getThrownTypes().isEmpty()) {
      run.addException(Exception.class);
    }
    String ownerName = ClassName.get(owner).topLevelClassName().simpleName();
    Names locals =
        new Names(List.of("arguments", "rows", "from", "to", "row", "receiver", ownerName));
    List<CodeBlock> arguments = new ArrayList<>();
    boolean unchecked = false;
    for (VariableElement parameter : method.getParameters()) {
      TypeName type = TypeName.get(parameter.asType());
      if (type.isPrimitive()) {
        arguments.add(CodeBlock.of("rows.entity()"));
        continue;
      }
      String local = locals.unique(parameter.getSimpleName().toString());
      run.addStatement(
          "$T $L = $L", type, local, Specs.element(type, "arguments", arguments.size()));
      arguments.add(CodeBlock.of("$L", local));
      unchecked |=
          Mirrors.mentionedIn(parameter.asType()).anyMatch(t -> !t.getTypeArguments().isEmpty());
    }
    if (unchecked) {
      run.addAnnotation(Specs.suppress("unchecked"));
    }
    ClassName ownerType = ClassName.get(owner);
    CodeBlock target = CodeBlock.of("$T", ownerType);
    if (!isStatic(method)) {
      run.addStatement(
          "$T receiver = $L", ownerType, Specs.element(ownerType, "arguments", arguments.size()));
      target = CodeBlock.of("receiver");
    }
    CodeBlock call =
        CodeBlock.of("$L.$L($L)", target, method.getSimpleName(), Specs.list(arguments));
    if (Mirrors.has(method, Api.EACH) || Mirrors.has(method, Api.EACH_CELL)) {
      run.beginControlFlow("for (int row = from; row < to; row++)")
          .addStatement("rows.moveTo(row)")
          .addStatement(call)
          .endControlFlow();
    } else {
      run.addStatement(call);
    }
    return TypeSpec.classBuilder(name)
        .addModifiers(PRIVATE, STATIC, FINAL)
        .addSuperinterface(Api.LOOP)
        .addMethod(run.build())
        .build();
  }

  private FieldSpec constant(ExecutableElement method, ClassName loop) {
    List<CodeBlock> types =
        method.getParameters().stream()
            .map(p -> CodeBlock.of("$T.class", context.types().erasure(p.asType())))
            .toList();
    List<String> names =
        method.getParameters().stream().map(p -> p.getSimpleName().toString()).toList();
    return FieldSpec.builder(
            Api.SYSTEM_DESCRIPTOR,
            constantOf(method),
            isStatic(method) ? PUBLIC : PRIVATE,
            STATIC,
            FINAL)
        .addJavadoc("The system {@code $L}.\n", method.getSimpleName())
        .initializer(
            "$T.of($>$>\n$L, $T.lookup(), $T.class, $S,\n$L,\n$L,\nnew $T())$<$<",
            Api.SYSTEM_DESCRIPTOR,
            Api.CONTRACT,
            MethodHandles.class,
            ClassName.get(owner),
            method.getSimpleName(),
            Specs.listOf(types),
            Specs.strings(names),
            loop)
        .build();
  }

  private void addFactories(TypeSpec.Builder type) {
    for (ExecutableElement method : systems) {
      if (!isStatic(method)) {
        type.addMethod(
            factory(method.getSimpleName().toString(), Api.SYSTEM_DESCRIPTOR)
                .addJavadoc(
                    "Returns the system {@code $L}, called on the receiver.\n",
                    method.getSimpleName())
                .addStatement("$T.requireNonNull(receiver, $S)", Objects.class, "receiver")
                .addStatement("return $L.withReceiver(() -> receiver)", constantOf(method))
                .build());
      }
    }
    type.addMethod(
        factory("all", LIST)
            .addJavadoc("Returns {@link #ALL}, with the instance methods called on the receiver.\n")
            .addCode(
                "return $L;\n",
                listOfAll(m ->
                    CodeBlock.of(
                        "$T.$L(receiver)", Names.beside(owner, "Systems"), m.getSimpleName())))
            .build());
  }

  private MethodSpec.Builder factory(String name, TypeName returns) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(PUBLIC, STATIC)
        .returns(returns)
        .addParameter(ClassName.get(owner), "receiver");
  }

  private CodeBlock listOfAll(Function<ExecutableElement, CodeBlock> bound) {
    return Specs.listOf(
        systems.stream()
            .map(m -> isStatic(m) ? CodeBlock.of("$L", constantOf(m)) : bound.apply(m))
            .toList());
  }

  private boolean hasPlainConstructor() {
    boolean isInner =
        owner.getNestingKind() == NestingKind.MEMBER && !owner.getModifiers().contains(STATIC);
    return !isInner
        && !owner.getModifiers().contains(ABSTRACT)
        && ElementFilter.constructorsIn(owner.getEnclosedElements()).stream()
            .anyMatch(constructor ->
                constructor.getParameters().isEmpty()
                    && !constructor.getModifiers().contains(PRIVATE)
                    && context.throwsOnly(constructor, RuntimeException.class));
  }
}
