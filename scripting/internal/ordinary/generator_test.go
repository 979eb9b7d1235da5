package ordinary

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

var (
	//go:embed testdata/kit.lua
	kit string
	//go:embed testdata/features.txtar
	featureText []byte

	features    = txtar.Parse(featureText).Files
	variable    = regexp.MustCompile(`@\w+`)
	placeholder = regexp.MustCompile(`\$\w`)
)

// holes has what each placeholder can become: a number, a string, a key, a table or any value. $n is a literal.
var holes = map[string][]string{
	"$e": {"$n", "roll(100)", "roll(7) * $n"},
	"$s": {`"a"`, `"b"`, `"zed"`, `"k " .. roll(4)`, `"x" .. roll(3)`},
	"$k": {"$s", "$s", "roll(5)", "roll(60)", "roll(4) - 2.5", "roll(2) == 1", "kit.keys[roll(5)]"},
	"$t": {"bags[roll(3)]", "bags[2]"},
	"$v": {
		"$e", "$s", "false", "$t", "pool[roll(6)]", "kit.keys[roll(5)]", "{}", "{ $e, x = $e }", "string.upper",
		"(function(v) return function() return v end end)($e)",
	},
}

const header = "local kit = require('kit')\nlocal roll, pool, bags = kit.roll, kit.pool, kit.bags\n"

// A generator writes one mod. Nothing that the mod does depends on the order of pairs, or on the length of a list with holes.
type generator struct{ *rand.Rand }

func generate(seed uint64) mod {
	g, m := generator{rand.New(rand.NewPCG(seed, 0))}, mod{"kit.lua": kit}
	main := header + fmt.Sprintf("kit.seed(%d)\nlocal parts = {}\n", g.IntN(1_000_000))
	for i := range 3 + g.IntN(4) {
		name := fmt.Sprint("part", i)
		source := g.part(name, string(features[g.IntN(len(features))].Data))
		if g.IntN(2) == 0 {
			main += fmt.Sprintf("do\n%sparts[%d] = M\nend\n", source, i+1)
			continue
		}
		m[name+".lua"] = header + source + "return M\n"
		main += fmt.Sprintf("parts[%d] = require(%q)\n", i+1, name)
	}
	m["main.lua"] = main + `local Game = {}
function Game:update()
  local shown = { pool, bags }
  for i, part in ipairs(parts) do
    part.step()
    shown[i + 2] = { part.show() }
  end
  local state, order = kit.digest(shown)
  print("state " .. state)
  print("order " .. order)
  tnx.state.printed = state .. " " .. order
end
return Game
`
	return m
}

// part returns the code of a table M, which has step and show.
func (g generator) part(name, feature string) string {
	sections := strings.Split(feature, "----\n")
	statements := strings.Split(strings.TrimSpace(sections[1]), "\n")
	source := sections[0] + "function M.step()\n"
	for range 3 + g.IntN(len(statements)) {
		source += fmt.Sprintf("  if roll(%d) == 1 then %s end\n", 1+g.IntN(5), statements[g.IntN(len(statements))])
	}
	source += "end\nfunction M.show() return " + sections[2] + "end\n"

	declarations, homes := "local M = {}\n", map[string]string{}
	source = variable.ReplaceAllStringFunc(source, func(v string) string {
		if homes[v] == "" {
			prefix := []string{"", "", name + "_", "M.", "tnx.state." + name + "_"}[g.IntN(5)]
			homes[v] = prefix + v[1:] + "_"
			if prefix == "" {
				declarations += "local " + homes[v] + "\n"
			}
		}
		return homes[v]
	})
	return declarations + g.fill(source)
}

func (g generator) fill(source string) string {
	return placeholder.ReplaceAllStringFunc(source, func(hole string) string {
		if hole == "$n" {
			return fmt.Sprint(1 + g.IntN(50))
		}
		return g.fill(holes[hole][g.IntN(len(holes[hole]))])
	})
}
