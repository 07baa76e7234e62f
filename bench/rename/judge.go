// go/types as a judge; external-judge.mjs has the protocol. Imports outside the corpus and the standard library fail.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	root = os.Args[1]
	fset = token.NewFileSet()
	std  = importer.ForCompiler(fset, "gc", nil)
	out  = bufio.NewWriter(os.Stdout)
)

func emit(row ...any) {
	fmt.Fprintln(out, strings.ReplaceAll(fmt.Sprintf(strings.Repeat("\t%v", len(row))[1:], row...), "\n", " "))
}

func place(at token.Position) string {
	name, _ := filepath.Rel(root, at.Filename)
	return fmt.Sprint(filepath.ToSlash(name), "\t", at.Line)
}

type corpus struct {
	files    map[string][]*ast.File
	packages map[string]*types.Package
	info     *types.Info
	errors   []string
}

func (c *corpus) Import(name string) (*types.Package, error) {
	if c.files[name] == nil {
		if strings.Contains(strings.Split(name, "/")[0], ".") {
			return nil, errors.New("outside the corpus")
		}
		return std.Import(name)
	}
	if c.packages[name] == nil {
		report := func(err error) {
			c.errors = append(c.errors, place(fset.Position(err.(types.Error).Pos))+"\t"+strings.ReplaceAll(err.(types.Error).Msg, "\t", " "))
		}
		c.packages[name], _ = (&types.Config{Importer: c, FakeImportC: true, Error: report}).Check(name, fset, c.files[name], c.info)
	}
	return c.packages[name], nil
}

func check(info *types.Info) *corpus {
	c := &corpus{map[string][]*ast.File{}, map[string]*types.Package{}, info, nil}
	mod, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	module := string(regexp.MustCompile(`module (\S+)`).FindSubmatch(mod)[1])
	filepath.WalkDir(root, func(name string, entry fs.DirEntry, _ error) error {
		if built, _ := build.Default.MatchFile(filepath.Dir(name), entry.Name()); built && strings.HasSuffix(name, ".go") {
			file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
			if err != nil {
				c.errors = append(c.errors, place(token.Position{Filename: name})+"\tsyntax error")
			}
			folder, _ := filepath.Rel(root, filepath.Dir(name))
			key := path.Join(module, filepath.ToSlash(folder))
			c.files[key] = append(c.files[key], file)
		}
		return nil
	})
	for name := range c.files {
		c.Import(name)
	}
	return c
}

func (c *corpus) owns(object types.Object) bool {
	return object != nil && object.Pkg() != nil && c.packages[object.Pkg().Path()] != nil
}

func (c *corpus) describeNames() {
	for _, files := range c.files {
		for _, file := range files {
			emit("file", strings.Split(place(fset.Position(file.Pos())), "\t")[0])
		}
	}
	for name, object := range c.info.Uses {
		if c.owns(object) {
			emit("use", object.Pos(), place(fset.Position(name.Pos())))
		}
	}
	for name, object := range c.info.Defs {
		if embedded := c.info.Uses[name]; c.owns(embedded) && object != nil {
			emit("tie", object.Pos(), embedded.Pos())
		} else if c.owns(object) {
			emit("use", object.Pos(), place(fset.Position(name.Pos())))
			_, isFunction := object.(*types.Func)
			_, isType := object.(*types.TypeName)
			if (isFunction || isType) && name.Name != "init" && name.Name != "main" {
				emit("symbol", object.Pos(), place(fset.Position(name.Pos())), name.Name)
			}
		}
	}
}

// The interfaces that count are those that the corpus's expressions have or take, `error` and `fmt.Stringer`.
func (c *corpus) describeContracts() {
	format, _ := std.Import("fmt")
	contracts := map[*types.Interface]bool{}
	add := func(t types.Type) {
		if contract, ok := t.Underlying().(*types.Interface); ok {
			contracts[contract] = true
		}
	}
	add(format.Scope().Lookup("Stringer").Type())
	for _, value := range c.info.Types {
		add(value.Type)
		if function, ok := value.Type.(*types.Signature); ok {
			for parameter := range function.Params().Variables() {
				add(parameter.Type())
			}
		}
	}
	for _, object := range c.info.Defs {
		if _, isType := object.(*types.TypeName); !isType {
			continue
		}
		offered := object.Type()
		if !types.IsInterface(offered) {
			offered = types.NewPointer(offered)
		}
		for contract := range contracts {
			for wanted := range contract.Methods() {
				method, _, _ := types.LookupFieldOrMethod(offered, true, wanted.Pkg(), wanted.Name())
				if missing, _ := types.MissingMethod(offered, contract, true); missing != nil || method == nil {
					break
				}
				switch {
				case c.owns(method) && c.owns(wanted):
					emit("tie", method.Pos(), wanted.Pos())
				case c.owns(method):
					emit("pin", method.Pos())
				case c.owns(wanted):
					emit("pin", wanted.Pos())
				}
			}
		}
	}
}

func main() {
	c := check(&types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}})
	c.describeNames()
	c.describeContracts()
	for requests := bufio.NewScanner(os.Stdin); ; {
		emit("end")
		out.Flush()
		if !requests.Scan() {
			return
		}
		for _, message := range check(nil).errors {
			emit("error", message)
		}
	}
}
