// javac as a judge; external-judge.mjs has the protocol.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

public class Judge {
  static final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  static final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
  static final PrintWriter out = new PrintWriter(System.out);
  static Path root;

  static void emit(Object... row) {
    out.println(Arrays.stream(row).map(String::valueOf).collect(Collectors.joining("\t")));
  }

  static Path pathOf(JavaFileObject file) { return root.relativize(Path.of(file.toUri())); }

  static JavacTask newTask(DiagnosticListener<JavaFileObject> listener) throws IOException {
    try (var walk = Files.walk(root)) {
      var sources = files.getJavaFileObjectsFromPaths(walk.filter(path -> path.toString().endsWith(".java")).sorted().toList());
      var options = List.of("-proc:none", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW");
      return (JavacTask) compiler.getTask(null, files, listener, options, null, sources);
    }
  }

  static class Describer extends TreePathScanner<Void, Void> {
    final JavacTask task;
    final Trees trees;
    final Map<Element, Integer> ids = new HashMap<>();
    final Set<String> written = new HashSet<>();
    CompilationUnitTree unit;
    String text;

    Describer(JavacTask task) { this.task = task; trees = Trees.instance(task); }

    int id(Element element) {
      boolean isConstructor = element.getKind() == ElementKind.CONSTRUCTOR;
      return ids.computeIfAbsent(isConstructor ? element.getEnclosingElement() : element, key -> ids.size());
    }
    int end(Tree tree) { return (int) trees.getSourcePositions().getEndPosition(unit, tree); }
    int start(Tree tree) { return (int) trees.getSourcePositions().getStartPosition(unit, tree); }
    Element element() { return trees.getElement(getCurrentPath()); }
    String place(int at) { return pathOf(unit.getSourceFile()) + "\t" + unit.getLineMap().getLineNumber(at); }

    void use(Element element, int at) {
      if (element != null && written.add(place(at) + " " + at + " " + id(element))) emit("use", id(element), place(at));
    }

    /** A name that ends its tree. The compiler's own trees, such as an implicit `super()`, have no text. */
    void useAtEnd(Element element, Tree tree, Name name) {
      int at = end(tree) - name.length();
      boolean isKeyword = Set.of("this", "super", "class").contains(name.toString());
      if (!isKeyword && at >= 0 && text.startsWith(name.toString(), at)) use(element, at);
    }

    void declare(Tree tree, Name name, int from, String follower, boolean isDrawn) {
      var match = Pattern.compile("\\b" + Pattern.quote(name.toString()) + "\\b" + follower).matcher(text);
      if (name.isEmpty() || end(tree) < 0 || !match.find(Math.max(start(tree), from))) return;
      use(element(), match.start());
      if (isDrawn) emit("symbol", id(element()), place(match.start()), name);
    }

    Set<TypeElement> supertypesOf(TypeMirror type, Set<TypeElement> found) {
      if (task.getTypes().asElement(type) instanceof TypeElement element && found.add(element))
        for (var base : task.getTypes().directSupertypes(type)) supertypesOf(base, found);
      return found;
    }

    void describeOverrides(TypeElement type) {
      var byName = supertypesOf(type.asType(), new HashSet<>()).stream()
          .flatMap(owner -> ElementFilter.methodsIn(owner.getEnclosedElements()).stream())
          .collect(Collectors.groupingBy(Element::getSimpleName));
      for (var namesakes : byName.values()) for (var a : namesakes) for (var b : namesakes) {
        if (!task.getElements().overrides(a, b, type)) continue;
        if (trees.getTree(a) != null && trees.getTree(b) != null) emit("tie", id(a), id(b));
        else for (var method : List.of(a, b)) emit("pin", id(method));
      }
    }

    @Override public Void visitCompilationUnit(CompilationUnitTree tree, Void v) {
      unit = tree;
      try { text = tree.getSourceFile().getCharContent(true).toString(); } catch (IOException error) { throw new UncheckedIOException(error); }
      emit("file", pathOf(tree.getSourceFile()));
      return super.visitCompilationUnit(tree, v);
    }

    @Override public Void visitImport(ImportTree tree, Void v) {
      if (tree.isStatic() && tree.getQualifiedIdentifier() instanceof MemberSelectTree select
          && trees.getElement(new TreePath(getCurrentPath(), select.getExpression())) instanceof TypeElement owner) {
        for (var member : task.getElements().getAllMembers(owner))
          if (member.getSimpleName().equals(select.getIdentifier())) useAtEnd(member, select, select.getIdentifier());
      }
      return super.visitImport(tree, v);
    }

    @Override public Void visitClass(ClassTree tree, Void v) {
      declare(tree, tree.getSimpleName(), end(tree.getModifiers()), "", true);
      if (element() instanceof TypeElement type) describeOverrides(type);
      return super.visitClass(tree, v);
    }

    @Override public Void visitMethod(MethodTree tree, Void v) {
      boolean isConstructor = tree.getReturnType() == null;
      var name = isConstructor ? element().getEnclosingElement().getSimpleName() : tree.getName();
      declare(tree, name, end(isConstructor ? tree.getModifiers() : tree.getReturnType()), "\\s*\\(", !isConstructor);
      return super.visitMethod(tree, v);
    }

    @Override public Void visitIdentifier(IdentifierTree tree, Void v) {
      useAtEnd(element(), tree, tree.getName());
      return null;
    }

    @Override public Void visitMemberSelect(MemberSelectTree tree, Void v) {
      useAtEnd(element(), tree, tree.getIdentifier());
      return super.visitMemberSelect(tree, v);
    }

    @Override public Void visitMemberReference(MemberReferenceTree tree, Void v) {
      useAtEnd(element(), tree, tree.getName());
      return super.visitMemberReference(tree, v);
    }
  }

  public static void main(String[] args) throws IOException {
    root = Path.of(args[0]);
    var task = newTask(diagnostic -> {});
    var units = task.parse();
    task.analyze();
    var describer = new Describer(task);
    for (var unit : units) describer.scan(unit, null);
    for (var requests = new BufferedReader(new InputStreamReader(System.in)); ; ) {
      emit("end");
      out.flush();
      if (requests.readLine() == null) return;
      files.flush();
      newTask(found -> {
        if (found.getKind() == Diagnostic.Kind.ERROR) emit("error", pathOf(found.getSource()), found.getLineNumber(), found.getCode());
      }).analyze();
    }
  }
}
