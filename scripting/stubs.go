package scripting

import (
	"bytes"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/storage"
)

// stubsText has the signatures of the built-in API. A test holds it to the runtime's members.
//
//go:embed stubs.lua.tmpl
var stubsText string

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// stubs is what the template is filled from: the game as one mod sees it.
type stubs struct {
	mod                       *schema.Mod
	TypeNames, ComponentNames string
	// API2 is set if the mod has that version or a later one.
	API2                           bool
	Settings, Components, Entities []declaration
	EntityHooks, MainHooks         []declaration
	Data                           []declaration
	Tables                         []string
	Functions, Driver              []signature
}

// A declaration has the Name that scripts write, and the Type that annotations do.
type declaration struct {
	Name, Type, Parent string
	Members            []declaration
}

type signature struct {
	Name, Params string
	Annotations  []string
}

// Stubs returns annotations for the Lua language server: the API with the plugins'
// functions, the driver of tests, and the definitions that a mod can name. The App need
// not have the scripting plugin, so scripts with faults need not stand in the way.
func Stubs(app *framework.App, m *schema.Mod, driver []framework.Function) ([]byte, error) {
	s := &stubs{mod: m, API2: isOrdinary(m)}
	for _, name := range slices.Sorted(maps.Keys(m.Settings)) {
		s.Settings = append(s.Settings, declaration{Name: stubKey(name), Type: settingType(m.Settings[name])})
	}
	s.addComponents(app.Game().Components)
	s.addEntities(app.Game().Entities)
	if hasData(app, m) {
		s.addData(app.Game().Data)
	}
	functions := app.Functions()
	if s.API2 {
		functions = slices.Concat(functions, app.API2Functions(), app.ClientFunctions())
	}
	for _, f := range functions {
		for i, c := range f.Name {
			if table := "tnx." + f.Name[:i]; c == '.' && !slices.Contains(s.Tables, table) {
				s.Tables = append(s.Tables, table)
			}
		}
		s.Functions = append(s.Functions, s.signature("tnx.", f))
	}
	for _, h := range app.Hooks() {
		s.addHook(h)
	}
	for _, f := range driver {
		s.Driver = append(s.Driver, s.signature("Driver.", f))
	}
	free := func(name string) bool { return s.API2 && !pluginHas(app, name) }
	var out bytes.Buffer
	err := template.Must(template.New("stubs").Funcs(template.FuncMap{"free": free, "key": stubKey, "callback": s.callback}).Parse(stubsText)).Execute(&out, s)
	return out.Bytes(), err
}

// callback is the type of what after, every and defer are to call.
func (s *stubs) callback() string {
	if s.API2 {
		return "string|function A method's name, or a function that is given self and the arguments."
	}
	return "string"
}

// namesOf returns the names by which find reaches a definition, the shortest first.
func namesOf[T any](definition *T, find func(string) (*T, error), candidates ...string) []string {
	return slices.DeleteFunc(candidates, func(name string) bool {
		found, _ := find(name)
		return found != definition
	})
}

func (s *stubs) componentNames(c *schema.Component) []string {
	return namesOf(c, s.mod.Component, c.Name, "C"+c.Name, c.Mod.Name+":"+c.Name)
}

func (s *stubs) entityNames(e *schema.Entity) []string {
	return namesOf(e, s.mod.Entity, e.Name, e.Mod.Name+":"+e.Name)
}

// className is a definition's bare name if the mod may use that, and otherwise "mod.Name".
func className(names []string, owner *schema.Mod, name string) string {
	if slices.Contains(names, name) {
		return name
	}
	return owner.Name + "." + name
}

// addComponents takes those that the mod cannot name too, since a patch may add one to its types.
func (s *stubs) addComponents(components []*schema.Component) {
	var all []string
	for _, c := range components {
		names := s.componentNames(c)
		d := declaration{Type: className(names, c.Mod, c.Name)}
		d.Name = strings.Replace(d.Type, ".", ":", 1)
		for _, f := range c.Fields {
			d.Members = append(d.Members, declaration{Name: f.Name, Type: fieldType(f)})
		}
		all, s.Components = append(all, names...), append(s.Components, d)
	}
	s.ComponentNames = union(all)
}

func (s *stubs) addEntities(entities []*schema.Entity) {
	var all []string
	for _, e := range entities {
		names := s.entityNames(e)
		if len(names) == 0 {
			continue
		}
		d := declaration{Name: names[0], Type: className(names, e.Mod, e.Name), Parent: "tnx.Entity"}
		if p := e.Parent; p != nil {
			d.Parent = className(s.entityNames(p), p.Mod, p.Name)
		}
		for _, c := range e.Components {
			d.Members = append(d.Members, declaration{Name: e.Key(c), Type: className(s.componentNames(c), c.Mod, c.Name)})
		}
		all, s.Entities = append(all, names...), append(s.Entities, d)
	}
	s.TypeNames = union(all)
}

func (s *stubs) addHook(h *framework.Hook) {
	params, list := []string{"self"}, &s.EntityHooks
	for _, p := range h.Params {
		params = append(params, p.Name+": "+p.Type)
	}
	if h.Main {
		list = &s.MainHooks
	}
	*list = append(*list, declaration{Name: h.Name, Type: "fun(" + strings.Join(params, ", ") + ") Hook: " + h.Doc})
}

func (s *stubs) signature(owner string, f framework.Function) signature {
	if f.Doc == "" {
		return signature{owner + f.Name, "...", []string{"@return any"}}
	}
	lines, params := strings.Split(f.Doc, "\n"), []string{}
	for _, p := range f.Params {
		params = append(params, p.Name)
		if p.Optional {
			p.Name, p.Type = p.Name+"?", p.Type+orOptions(f.Options)
		}
		if p.Choices != nil && len(p.Choices(s.mod)) > 0 {
			p.Type = union(p.Choices(s.mod))
		}
		lines = append(lines, "@param "+p.Name+" "+p.Type)
	}
	if f.Returns != "" {
		lines = append(lines, "@return "+f.Returns)
	}
	return signature{owner + f.Name, strings.Join(params, ", "), lines}
}

// orOptions adds a function's table of options, if it has one, to a type.
func orOptions(options []framework.Param) string {
	if options == nil {
		return ""
	}
	var keys []string
	for _, option := range options {
		keys = append(keys, option.Name+"?: "+option.Type)
	}
	return "|{ " + strings.Join(keys, ", ") + " }"
}

func fieldType(f *schema.Field) string {
	switch f.Kind {
	case storage.KindBool:
		return "boolean"
	case storage.KindEnum:
		return union(f.Values)
	case storage.KindName:
		return "string"
	case storage.KindEntity:
		return "tnx.Entity|tnx.AnyEntity|nil"
	default:
		return "number" // The server's integer would refuse the result of any division.
	}
}

func settingType(v any) string {
	switch v.(type) {
	case float64:
		return "number"
	case string:
		return "string"
	case bool:
		return "boolean"
	}
	return "table"
}

func union(choices []string) string {
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = strconv.Quote(choice)
	}
	return strings.Join(quoted, "|")
}

func stubKey(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return "[" + strconv.Quote(name) + "]"
}
