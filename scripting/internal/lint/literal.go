package lint

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A literal is a string in a script, with the uses of it that concern plugins.
type literal struct {
	file *file
	node *ast.StringExpr
	// key is what it is stored under, if it is written in a store.
	key  string
	uses []use
}

// A use is an argument of a plugin's function, or a store in a name field.
type use struct {
	function *framework.Function
	arg      int
	field    *schema.Field
	guess    bool
}

func (c *checker) literal(s *ast.StringExpr) *literal {
	l := &literal{file: c.file, node: s}
	c.literals = append(c.literals, l)
	return l
}

func (c *checker) use(names text, u use) {
	u.guess = names.guess
	for _, l := range names.literals {
		same := func(other use) bool {
			return other.function == u.function && other.arg == u.arg && other.field == u.field
		}
		if !c.protected && !slices.ContainsFunc(l.uses, same) {
			l.uses = append(l.uses, u)
		}
	}
}

func noteKey(stored entry) {
	if names, ok := stored.value.(text); ok && names.literals[0].node == stored.source {
		names.literals[0].key = stored.key.Value
	}
}

func (c *checker) pluginLiterals() []framework.Literal {
	all := make([]framework.Literal, 0, len(c.literals))
	for _, l := range c.literals {
		found := framework.Literal{Text: l.node.Value, Mod: l.file.Mod}
		if owner, _, qualified := strings.Cut(found.Text, ":"); qualified && c.open[found.Mod] && c.mods[owner] == nil {
			continue
		}
		found.Pos = l.file.quoted(l.node)
		uses := filter(l.uses, func(u use) bool { return c.plausible(l, u) })
		if uses == nil {
			found.Key = l.key
			all = append(all, found)
		}
		for _, u := range uses {
			used := found
			if u.function != nil {
				used.Function, used.Arg, used.Direct = u.function.Name, u.arg, follows(found.Pos, u.function.Name, "(")
			} else {
				used.Field, used.Direct = u.field, follows(found.Pos, u.field.Name, "=")
			}
			all = append(all, used)
		}
	}
	return all
}

// follows reports whether a place comes straight after a whole name, and perhaps a sign.
func follows(pos diag.Pos, name, sign string) bool {
	if pos.Column == 0 {
		return false
	}
	before := strings.TrimSpace(string([]rune(pos.Source)[:pos.Column-1]))
	before, found := strings.CutSuffix(strings.TrimSpace(strings.TrimSuffix(before, sign)), name)
	last, _ := utf8.DecodeLastRuneInString(before)
	return found && last != '_' && !unicode.IsLetter(last) && !unicode.IsDigit(last)
}

// plausible reports whether a plugin should be told of a use. One that is in doubt must be
// near one of the parameter's choices, as a guess needs a near spelling.
func (c *checker) plausible(l *literal, u use) bool {
	var param framework.Param
	if u.function != nil {
		param = at(u.function.Params, u.arg)
	}
	if param.Choices == nil || !u.guess && !c.open[l.file.Mod] {
		return !u.guess
	}
	return diag.Nearest(l.node.Value, param.Choices(l.file.Mod)) != ""
}
