package rules

import (
	"fmt"
	"go/ast"
	"path"
	"testing"
)

// A member is part of a package's declaration of a name: a type, a signature or a value.
type member struct {
	source
	label string
	node  ast.Node
}

// A name is one that a package declares. A type's exported methods go under its name.
type name struct{ folder, identifier string }

func declarations(sources []source) map[name][]member {
	all := map[name][]member{}
	for _, s := range sources {
		add := func(identifier, label string, node ast.Node) {
			key := name{path.Dir(s.name), identifier}
			all[key] = append(all[key], member{s, label, node})
		}
		ast.Inspect(s.File, func(node ast.Node) bool {
			switch d := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if d.Recv == nil {
					add(d.Name.Name, d.Name.Name, d.Type)
				} else if d.Name.IsExported() {
					add(receiver(d), receiver(d)+"."+d.Name.Name, d.Type)
				}
			case *ast.TypeSpec:
				add(d.Name.Name, d.Name.Name, d)
			case *ast.ValueSpec:
				for i, n := range d.Names {
					if d.Type != nil {
						add(n.Name, n.Name, d.Type)
					} else if len(d.Values) > 0 {
						add(n.Name, n.Name, d.Values[min(i, len(d.Values)-1)])
					}
				}
			}
			return false
		})
	}
	return all
}

func receiver(method *ast.FuncDecl) string {
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if identifier, ok := node.(*ast.Ident); ok {
			return identifier.Name
		}
	}
	return ""
}

// internalTypes lists where a public package shows a name from an internal one. It starts at the
// exported names, and follows those that they mention, since an unexported type can be embedded or
// returned. It reads syntax alone, and so covers every platform without compiling any.
func internalTypes(sources []source) (faults []string) {
	all, seen := declarations(sources), map[name]bool{}
	var follow func(name)
	follow = func(n name) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, m := range all[n] {
			eachMention(m.node, func(qualifier, identifier string) {
				if qualifier == "" {
					follow(name{n.folder, identifier})
				} else if isInternal(m.imports()[qualifier]) {
					faults = append(faults, fmt.Sprintf("%s: %s shows %s.%s", m.name, m.label, qualifier, identifier))
				}
			})
		}
	}
	for n, members := range all {
		if ast.IsExported(n.identifier) && !isInternal(n.folder) && members[0].Name.Name != "main" {
			follow(n)
		}
	}
	return faults
}

// eachMention visits the names in a declaration that another package can see the effect of.
func eachMention(root ast.Node, visit func(qualifier, identifier string)) {
	fields := func(list *ast.FieldList) {
		for _, f := range list.List {
			shown := len(f.Names) == 0
			for _, n := range f.Names {
				shown = shown || n.IsExported()
			}
			if shown {
				eachMention(f.Type, visit)
			}
		}
	}
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.StructType:
			fields(n.Fields)
		case *ast.InterfaceType:
			fields(n.Methods)
		case *ast.Field:
			eachMention(n.Type, visit)
		case *ast.CompositeLit:
			eachMention(n.Type, visit)
		case *ast.CallExpr:
			eachMention(n.Fun, visit)
		case *ast.FuncLit:
			eachMention(n.Type, visit)
		case *ast.SelectorExpr:
			if qualifier, ok := n.X.(*ast.Ident); ok {
				visit(qualifier.Name, n.Sel.Name)
			}
		case *ast.Ident:
			visit("", n.Name)
		default:
			return true
		}
		return false
	})
}

func TestNoPublicSignatureHasAnInternalType(t *testing.T) {
	for _, fault := range internalTypes(repository(t)) {
		t.Error(fault)
	}
}

func TestInternalTypesAreFound(t *testing.T) {
	const header = `import "` + module + `plugins/a/internal/x"` + "\n"
	for text, want := range map[string]int{
		"func F() *x.T":                              1,
		"type T int; func (*T) M(func([]x.T))":       1,
		"type T struct{ a, B map[int]x.T }":          1,
		"type T struct{ x.T }":                       1,
		"type T interface{ M() x.T }":                1,
		"type T = x.T":                               1,
		"var V = &x.T{}":                             1,
		"type T struct{ u }; type u struct{ F x.T }": 1,
		"func F() u; type u int; func (u) M() x.T":   1,
		"type T struct{ a x.T }; func (T) m(x.T)":    0,
		"func F() { x.F() }; func f() x.T":           0,
	} {
		if got := internalTypes(sample(t, "plugins/a/a.go", header+text)); len(got) != want {
			t.Errorf("%s has the faults %q, want %d", text, got, want)
		}
	}
}
