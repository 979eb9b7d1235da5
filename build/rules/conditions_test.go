package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// hiddenStatements returns the lines where an if or a switch opens with a
// statement that declares nothing, and so is there only for its side effect.
func hiddenStatements(source []byte) (lines []int, err error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		var opening ast.Stmt
		switch n := node.(type) {
		case *ast.IfStmt:
			opening = n.Init
		case *ast.SwitchStmt:
			opening = n.Init
		case *ast.TypeSwitchStmt:
			opening = n.Init
		}
		if assignment, ok := opening.(*ast.AssignStmt); opening != nil && (!ok || assignment.Tok != token.DEFINE) {
			lines = append(lines, positions.Position(opening.Pos()).Line)
		}
	}
	return lines, nil
}

func TestHiddenStatementsAreFound(t *testing.T) {
	got, err := hiddenStatements([]byte(`package p; func _() {
		if x := f(); x {}
		if f(); x {}
		if x {} else if x = f(); x {}
		switch n++; {}
		switch x := f(); x {}
		switch n += 1; x.(type) {}
	}`))
	if want := []int{3, 4, 5, 7}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got lines %v, want %v: %v", got, want, err)
	}
}

func TestConditionsHideNoStatements(t *testing.T) {
	root, checked := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || name[0] == '.' {
			return err
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		lines, err := hiddenStatements(source)
		for _, line := range lines {
			t.Errorf("%s:%d: put the statement on a line of its own, before the condition", name, line)
		}
		checked++
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}
