package lua51_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A generator writes a random program for testdata/prelude.lua by expanding the
// templates of grammar. Variables keep to one kind, so that most programs run to
// their end, and have few names, so that they often shadow each other.
type generator struct {
	random   *rand.Rand
	scope    []string // a name's first letter is its kind
	depth    int
	nesting  int
	inLoop   bool
	variadic bool
}

// The kinds of value are n(umber), s(tring), l(ist of numbers without holes),
// r(ecord), o(bject with Meta), h(oley table), f(unction) and a(nything).
//
// In a template, <k> is an expression of kind k, <$k> a variable, and any other
// name a rule. The first template of each rule must not recurse.
var grammar = map[string][]string{
	"n": {
		"<digit>", "<$n>", "<$n>", "<$n>", "<$r>.<field>", "<$r>.<field>", "<$r>.Sub.<field>", "<numeral>",
		"<n> + <n>", "<n> - <n>", "<n> * <n>", "(<n> + <n>)", "(<n> - <n>) * <n>", "(<n>) / 4", "(<n>) % <divisor>",
		"- <n>", "(<digit>) ^ 2", "#<$l>", "#(<s>)", "(<$l>[<digit>] or <n>)", "(<b> and <n> or <n>)",
		"(<a> and <n> or <$n>)", "(<$f>(<args>))", "<$f>(<args>) + 0", "select('#', <args1>)", "<$r>['<field>']",
		"math.floor(<n>)", "math.ceil(<n>)", "math.abs(<n>)", "math.max(<n>, <n>)", "math.min(<n>, <n>, <n>)",
		"math.fmod(<n>, <divisor>)", "(math.modf(<n>))", "'<numeral>' + <n>", "(<n>) * ' 010 '",
		"(<$o> <operator> <n>)", "('<digit>' <operator> <$o>)", "(-<$o>)", "(<$o>(<args>))", "<$o>.<field>", "#<$o>",
	},
	"s": {
		"<text>", "<text>", "<$s>", "<$s>", "(<s> .. <s>):sub(1, 30)", "(<s> .. N(<n>) .. <s>):sub(-30)", "tostring(N(<n>))",
		"(<s>):upper()", "(<s>):lower()", "(<s>):reverse()", "(<s>):rep(<digit>):sub(<position>, 30)",
		"(<s>):sub(<position>, <position>)", "type(<a>)", "(<s> .. <$o> .. <s>):sub(1, 30)", "tostring(<$o>)",
		"((<s>):gsub('%w', '%0.', <digit>)):sub(1, 30)",
	},
	"b": {
		"true", "false", "<n> <order> <n>", "<n> <order> <n>", "<s> <order> <s>", "(<a>) == (<a>)", "(<a>) ~= (<a>)",
		"not (<a>)", "(<b> and <b>)", "(<b> or <b>)", "<$o> <order> <$o>",
	},
	"a": {
		"nil", "<$a>", "<$a>", "<n>", "<s>", "<b>", "<$l>", "<$o>", "<$h>[<key>]", "(<a> and <a>)", "(<a> or <a>)",
		"(<a> and <a> or <a>)", "((<a> or <a>) and <a>)", "not <$a>", "(id(<args>))", "(<dots>)",
	},
	"l": {"{}", "{<n>}", "{<n>, <n>; <n>,}", "{<n>, id(<n>, <n>)}", "{unpack(<$l>)}", "<$l>"},
	"r": {
		"{X = 1, Y = 2, z = 3, Sub = {X = 4, Y = 5, z = 6}}", "<$r>",
		"{X = <n>, Y = <n>, z = <n>, Sub = <$r>}", "host{X = <n>, Y = <n>, z = <n>, Sub = <$r>}",
		"setmetatable({X = <n>}, {__index = <$r>})", "setmetatable({}, {__index = <$r>, __newindex = <$r>})",
	},
	"o": {"setmetatable({X = 2}, Meta)", "setmetatable({X = <n>}, Meta)", "<$o>"},
	"h": {
		"{}", "{<entry>}", "{<entry>, <entry>, <entry>}", "{<entry>, <entry>, <many>}", "{<bulk>, <many>}",
		"{<bulk>, <entry>, <entry>}", "{<entry>, <bulk>, k = <many>}", "<$h>",
	},
	"f": {"function() return 1 end", "<$f>"},

	"digit":    {"1", "0", "2", "3", "4", "5", "9"},
	"numeral":  {"0.5", "0010", "1e3", ".25", "3.", "0x1F", "1E-2", "123456789012", "0.1"},
	"divisor":  {"3", "7", "-2", "0.1", "2.5"},
	"position": {"1", "0", "2", "5", "40", "-1", "-3", "-40"},
	"field":    {"X", "Y", "z"},
	"operator": {"+", "-", "*", "/", "%", "^"},
	"order":    {"<", "<=", ">", ">=", "==", "~="},
	"key":      {"1", "2", "3", "4", "<digit>", "<digit> * 5", "1000", "6e7", "1e10", "1.5", "-1", "'k'", "true"},
	"entry":    {"<a>", "<a>", "k = <a>", "X = <a>", "[<key>] = <a>"},
	"many":     {"id()", "id(<args>)", "<dots>", "<$f>(<args>)", "unpack(<$l>)", "(id(<args>))"},
	"args":     {"", "<args1>", "<args1>"},
	"args1":    {"1", "<a>", "<a>, <a>", "<many>", "<a>, <many>", "<many>, <a>"},
	"target":   {"<$n>", "<$n>", "<$r>.<field>", "<$r>.Sub.<field>", "<$o>.<field>"},
	"anywhere": {"<$a>", "<$a>", "<$h>[<key>]", "<$h>.k"},
	"text": {
		`""`, `"abc"`, `'hello world'`, `"a.b,c"`, `"(x(y))"`, `"\65\t\"\\"`, `[[a1 B2]]`, `[==[]]=]==]`,
		`"12"`, `"aaab"`, `"\200\0z"`, `"k = v; x=10"`,
	},
	"pattern": {"a", "<piece>", "<piece><piece>", "^<piece><piece>", "<piece><piece><piece>", "<piece>$"},
	"piece": {
		"b", "<class>", "<class>*", "<class>+", "<class>-", "<class>?", "(<piece>)", "(<piece><piece>)", "()",
		"%b()", "%f[%w]", "(.)%1", "<class>+", "<broken>",
	},
	"class":  {".", "a", "l", "%a", "%d", "%s", "%w", "%W", "%p", "%l", "%u", "%x", "%c", "%z", "%.", "[a-c]", "[^%s]", "[]x]", "[%a-]"},
	"broken": {"a", "(", ")", "[a", "%2", "%f", "]", "*", "^", "$"},
	"format": {"%d", "%<flags>d", "%<flags>x", "%<flags>o", "%<flags>X", "%<flags>f", "%<flags>g", "%<flags>e", "%<flags>G", "%<flags>s"},
	"flags":  {"", "5", "-6", "+", " ", "08", ".0", ".3", "10.2", "+08.1", "#", "#.3", "-+7.4", ".14"},

	"statement": {
		"out(<args1>)", "out(<args1>)", "out(<$n>, <$n>, <$a>, <$s>)", "out(<$h>, <$l>)", "out(<$r>.X, <$r>.Y, <$r>.z)",
		"<target> = <n>", "<target> = <n>", "<$s> = <s>", "<anywhere> = <a>", "<anywhere> = <many>", "<$h>[<key>] = nil",
		"<$r>.X = <$r>.Y * <$n>\n<$r>.Y = <$r>.Sub.X - <$r>.X\n<$r>.Sub.Y = -<$r>.Y + <$o>.X\n<$r>.z = <$r>.X % 3",
		"<target>, <target> = <target>, <target>", "<target>, <target>, <target> = <n>, <n>, <n>",
		"<$r>, <$r>.X, <$r> = <$r>, <n>, <$r>", "<$l>, <$h> = <l>, <h>",
		"<anywhere>, <anywhere> = <args1>", "<anywhere>, <$a>, <anywhere> = <args1>", "<$a> = <args1>",
		"<local>", "<local>", "<local>", "<locals>", "<function>", "<function>", "<$f>(<args>)", "out(<$f>(<args>))",
		"do\n<block>end", "if <a> then\n<block>end", "if <b> then\n<block>else\n<block>end",
		"if <a> then\n<block>elseif <b> then\n<block>else\n<block>end", "<loop>", "<loop>", "<exit>",
		"out(pcall(<closure>, <args1>))", "out(xpcall(<closure>, function(e) return {e} end))",
		"table.insert(<$l>, <n>)", "table.insert(<$l>, 1, <n>)", "out(table.remove(<$l>))", "out(table.remove(<$l>, <digit>))",
		"do local l = <$l>; l[#l + 1] = <digit> end", "do local l = <$l>; if #l > 0 then l[#l] = nil end end",
		"do local l = <$l>; for i, v in ipairs(l) do l[i] = N(v) end; table.sort(l); out(table.concat(l, <s>)) end",
		"do local h = <$h>; for k, v in pairs(h) do if type(v) ~= 'string' then h[k] = nil end end; out(h) end",
		"do local h = <$h>; for i = 40, 2, -1 do h[i] = i end; out(h, table.maxn(h), rawget(h, 7)) end",
		"out(unpack(<$h>, <digit>, 9))", "out(select(<digit> + 1, <args1>))", "out(tonumber((<s>):match('%Z*')), tonumber(<text>, 16))",
		"out((<s>):byte(<position>, <position>))", "out((<s>):find(<text>, <position>, true))",
		"<try>(<s>):find('<pattern>', <position>)<caught>", "<try>(<s>):match('<pattern>')<caught>",
		"<try>(<s>):gsub('<pattern>', '[%1%%]')<caught>", "<try>(<s>):gsub('<pattern>', {a = 1, b = false})<caught>",
		"<try>(<s>):gsub('<pattern>', out)<caught>", "out(pcall(function(...) for a, b in (<s>):gmatch('<pattern>') do out(a, b) end end))",
		"<try>('<format>|%q'):format(N((<n>) % 1e6 - 100), <s>)<caught>",
		"<try><$a> <operator> 2<caught>", "<try><$a> .. <$s><caught>", "<try><$a>.X.Y<caught>", "<try><$a>()<caught>",
		"<try><$a> <order> <$a><caught>", "<try>-<$a><caught>", "<try><$h>:missing()<caught>", "<try><$r>.X + <$h>.X<caught>",
		"<try>(<s>):rep(<$h>)<caught>", "<try>math.floor(<$a>)<caught>",
	},
	"try":    {"out(pcall(function(...) out("},
	"caught": {") end))"},
	"ending": {"return 0", "return <n>", "return <n>, <args1>", "return <$f>(<args>)", "return id(<n>, <many>)"},
}

var placeholder = regexp.MustCompile(`<\$?[a-z][a-z0-9]*>`)

func newGenerator(seed uint64) *generator {
	return &generator{random: rand.New(rand.NewPCG(seed, 0)), variadic: true}
}

func generate(seed uint64) string { return newGenerator(seed).program("local ", "local ", "") }

// variables declares one of each kind, with any of the given keywords.
func (g *generator) variables(kinds string, keywords ...string) string {
	var text strings.Builder
	for _, kind := range strings.Split(kinds, "") {
		name := g.name(kind)
		fmt.Fprintf(&text, "%s%s = %s\n", g.pick(keywords...), name, g.expand(grammar[kind][0]))
		g.scope = append(g.scope, name)
	}
	return text.String()
}

func (g *generator) program(keywords ...string) string {
	text := g.variables("nnslrohfa", keywords...)
	for range 4 {
		text += g.statements()
	}
	return text + "out(" + strings.Join(g.visible("nslhoa"), ", ") + ")\n"
}

// generateModule writes a file that returns a function, as a mod's script does. Its helpers
// are small, so that most are inlined once the file is frozen.
func generateModule(seed uint64) string {
	g := newGenerator(seed)
	text := "local K = {X = 1, Y = 2, z = 3, Sub = {X = 4, Y = 5, z = 6}}\n"
	var helpers []string
	for i := range 6 {
		name, parameters := fmt.Sprint("f", 4+i), []string{g.name("a"), g.name("a"), g.name("a")}[:g.random.IntN(4)]
		g.scope, g.variadic, g.nesting = slices.Concat(helpers, helpers, parameters), false, 2
		text += "local function " + name + "(" + strings.Join(parameters, ", ") + ") burn()\n" +
			g.variables("nslrohfa", "local ") + g.expand("local v, w = {X = <n>, Y = K.Sub.X}, <a>; v.X, v.Y = v.Y + K.z, v.X; out(v.X, w, v.Y);\n") +
			g.within(nil, g.pick("", "if <b> then <ending> end ", "if <a> then return <$a>, <$n> end ")+"<ending> end\n")
		helpers = append(helpers, name)
	}
	g.scope, g.variadic, g.nesting = helpers, true, 0
	return text + "return function(...)\n" + g.program("local ") + "end"
}

func (g *generator) pick(options ...string) string { return options[g.random.IntN(len(options))] }

func (g *generator) name(kind string) string { return kind + g.pick("1", "2", "3") }

func (g *generator) visible(kinds string) []string {
	return slices.DeleteFunc(slices.Clone(g.scope), func(name string) bool { return !strings.Contains(kinds, name[:1]) })
}

func (g *generator) expand(template string) string {
	return placeholder.ReplaceAllStringFunc(template, func(match string) string { return g.rule(match[1 : len(match)-1]) })
}

func (g *generator) rule(name string) string {
	if kind, ok := strings.CutPrefix(name, "$"); ok {
		return g.pick(g.visible(kind)...)
	}
	switch name {
	case "block":
		return g.block()
	case "closure":
		return "function" + g.functionBody()
	case "function":
		return g.function()
	case "loop":
		return g.loop()
	case "exit":
		if g.inLoop {
			return g.expand("if <b> then break end")
		}
		return g.expand(g.pick("if <b> and <b> then <ending> end", "if <b> and <b> then error(<a>, 0) end"))
	case "local":
		kind := g.pick("n", "n", "s", "l", "r", "o", "h", "a")
		return g.declare(g.rule(kind), g.name(kind))
	case "locals":
		return g.declare(g.expand("<n>, <args1>"), g.name("n"), g.name("a"), g.name("a"))
	case "dots":
		if g.variadic {
			return "..."
		}
		return "id(nil, 2)"
	case "bulk":
		items := make([]string, []int{48, 49, 50, 51, 100, 300}[g.random.IntN(6)])
		for i := range items {
			items[i] = fmt.Sprint(i + 100)
		}
		return strings.Join(items, ", ")
	}
	templates := grammar[name]
	if g.depth > 5 {
		return g.expand(templates[0])
	}
	g.depth++
	defer func() { g.depth-- }()
	return g.expand(g.pick(templates...))
}

func (g *generator) declare(values string, names ...string) string {
	g.scope = append(g.scope, names...)
	return "local " + strings.Join(names, ", ") + " = " + values
}

func (g *generator) statements() string {
	depth := g.depth
	g.depth = 0
	g.nesting++
	var text strings.Builder
	for range g.random.IntN(max(8-2*g.nesting, 1)) {
		text.WriteString(g.rule("statement") + ";\n")
	}
	g.nesting--
	g.depth = depth
	return text.String()
}

// within expands a template with more names in scope, and then forgets them.
func (g *generator) within(names []string, template string) string {
	outer := len(g.scope)
	g.scope = append(g.scope, names...)
	text := g.statements()
	text += g.expand(template)
	g.scope = g.scope[:outer]
	return text
}

func (g *generator) block() string { return g.within(nil, "") }

func (g *generator) loop() string {
	defer func(was bool) { g.inLoop = was }(g.inLoop)
	g.inLoop = true
	n, a := g.name("n"), g.name("a")
	switch g.random.IntN(5) {
	case 0:
		return g.expand("while <b> do burn()\n<block>if <a> then break end end")
	case 1:
		return "repeat burn()\n" + g.within(nil, "until <b> or <a>")
	case 2:
		return g.expand("for "+n+", "+a+" in ipairs(<$l>) do burn()\n") + g.within([]string{n, a}, "end")
	case 3:
		return g.expand("for "+n+" in next, {<n>, <n>} do burn()\n") + g.within([]string{n}, "end")
	}
	bounds := g.pick("1, <digit>", "<digit>, 1, -1", "0, 1, 0.5", "'1', #<$l>", "1, (<n>) % 3")
	return g.expand("for "+n+" = "+bounds+" do burn()\n") + g.within([]string{n}, "end")
}

func (g *generator) function() string {
	name := g.name("f")
	switch g.random.IntN(4) {
	case 0:
		g.scope = append(g.scope, name)
		return "local function " + name + g.functionBody()
	case 1:
		return g.declare("function"+g.functionBody(), name)
	}
	// A module's helpers are frozen.
	own := slices.DeleteFunc(g.visible("f"), func(name string) bool { return name > "f3" })
	return "function " + g.pick(own...) + g.functionBody()
}

func (g *generator) functionBody() string {
	defer func(inLoop, variadic bool) { g.inLoop, g.variadic = inLoop, variadic }(g.inLoop, g.variadic)
	g.inLoop, g.variadic = false, g.random.IntN(2) == 0
	names := []string{g.name("a"), g.name("a")}[:g.random.IntN(3)]
	parameters := slices.Clone(names)
	if g.variadic {
		parameters = append(parameters, "...")
	}
	return "(" + strings.Join(parameters, ", ") + ") burn()\n" + g.within(names, "<ending> end")
}
