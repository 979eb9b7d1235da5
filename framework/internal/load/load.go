package load

import (
	"embed"
	"io/fs"
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/discover"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
	"github.com/tnxrun/tnx/framework/schema"
)

//go:embed builtin.toml
var builtinTOML string

const builtinDir = "<built-in>"

// Options says what to load.
type Options struct {
	// Mods holds folders, mod.toml files or names of bundled mods. A mod's folder
	// wins over a bundled mod of the same name.
	Mods []string
	// ModDirs holds folders of mods, in which dependencies are looked for.
	ModDirs []string
	// Bundled has one folder for each bundled mod. It may be nil.
	Bundled fs.FS
	// Set holds KEY=VALUE overrides of engine settings and of mods' settings.
	Set []string
	// Carried may be nil.
	Carried *Carried
	// Builtins adds to the built-in components and entity types.
	Builtins []Source
	// Tables adds to the top-level tables that mods may have.
	Tables []Table
	// Features are in the order of their plugins. Those of Tables and Maps are among them.
	Features []*Feature
	Maps     Maps
}

// A Source is a TOML document of definitions, with the name that diagnostics show.
type Source struct {
	Name, TOML string
}

// A document is a file whose top-level keys have been checked.
type document struct {
	tomldoc.Record
	mod *discover.Mod
}

type loader struct {
	tomldoc.Checker
	spawnNames spawnNames
	game       *schema.Game
	// docs has the built-in files, and then those of each mod in load order.
	docs []document

	types   map[*schema.Entity]*entityType
	systems []systemDraft
	// fieldDefaults wait until enums can be looked up.
	fieldDefaults []fieldDefault
	// lostFields holds the fields that were declared but could not be kept.
	lostFields map[fieldName]bool
	// vague holds the components that may have been meant to have any field.
	vague    map[definition]bool
	defined  map[definition]diag.Pos
	readable map[definition]bool
	// misses counts failed lookups.
	misses int
	room   quotas
	maps   Maps
	// features has those that the game has.
	features []*Feature
}

// Load returns the game that a set of mods defines, and every fault in them,
// sorted by file and position. A game with errors must not be run, but holds no
// nil pointers and may be checked further. It is nil only if the mods could not
// be found, parsed or ordered, or if two claims to a table clash.
func Load(o Options) (*schema.Game, diag.List) {
	l := &loader{
		game:       &schema.Game{},
		types:      map[*schema.Entity]*entityType{},
		lostFields: map[fieldName]bool{},
		vague:      map[definition]bool{},
		defined:    map[definition]diag.Pos{},
		readable:   map[definition]bool{},
		room:       newQuotas(),
		spawnNames: spawnNames{named: map[spawnPlace]map[string]*schema.Spawn{}},
		maps:       o.Maps,
	}
	mods := discover.Find(&l.Checker, o.Mods, o.ModDirs, o.Bundled)
	builtin := l.builtin(o.Builtins)
	added, free := l.pluginKeys(o.Tables)
	if builtin == nil || mods == nil || !free {
		return nil, l.Diagnostics()
	}
	if !l.addFeatures(builtin, findCandidates(o, mods)) {
		return nil, l.Diagnostics()
	}
	l.open(builtin, mods, added)
	l.game.Dormant = l.dormantNames(o.Tables)
	o.Carried.discount(l.featureRoom())
	configuration := l.configure(o.Carried, o.Set)

	l.each("component", l.declareComponent)
	l.applyFeatures()
	l.each("entity", l.declareEntity)
	l.each("system", l.declareSystem)
	data := l.declareData(append([]*discover.Mod{builtin}, mods...), o.Tables)
	l.game.Link()
	l.each("patch", l.declarePatch)

	for _, d := range l.fieldDefaults {
		d.field.Default, _ = l.value(d.field, d.value)
	}
	linkParents := l.linkParents()
	for _, t := range linkParents {
		l.compose(t)
	}
	l.game.Link()

	for _, t := range linkParents {
		l.checkNeeds(t)
		l.mergeDefaults(t)
	}
	for _, t := range linkParents {
		l.mergeChildren(t)
	}
	l.checkNesting()
	configuration.growArenas()
	l.resolveSystems()
	l.each("spawn", l.spawn)
	l.linkSpawns()
	data.fill()
	for _, t := range o.Tables {
		if t.Feature != nil && !slices.Contains(l.features, t.Feature) {
			continue
		}
		rest := l.docs[len(builtin.Docs):]
		for _, m := range mods {
			l.readTable(t, m, rest[:len(m.Docs)])
			rest = rest[len(m.Docs):]
		}
	}
	return l.game, l.Diagnostics()
}

// builtin returns nil if a source does not parse.
func (l *loader) builtin(extra []Source) *discover.Mod {
	m := &discover.Mod{Mod: &schema.Mod{Name: "tnx", Dir: builtinDir, Files: embed.FS{}, Settings: map[string]any{}}}
	sources := append([]Source{{Name: builtinDir + "/builtin.toml", TOML: builtinTOML}}, extra...)
	for _, source := range sources {
		m.Docs = append(m.Docs, l.Parse(source.Name, []byte(source.TOML)))
	}
	if slices.Contains(m.Docs, nil) {
		return nil
	}
	return m
}

func (l *loader) open(builtin *discover.Mod, mods []*discover.Mod, added []tomldoc.Key) {
	manifest, defs := extended(manifestFile, added), extended(defsFile, added)
	l.game.Builtin = builtin.Mod
	for _, doc := range builtin.Docs {
		l.docs = append(l.docs, document{l.Record(doc, builtinFile), builtin})
	}
	for _, m := range mods {
		l.game.Mods = append(l.game.Mods, m.Mod)
		m.Settings = map[string]any{}
		m.Main, _ = l.script(m.Mod, m.MainScript)
		m.Client, _ = l.script(m.Mod, m.ClientScript)
		shape := manifest
		for _, doc := range m.Docs {
			l.docs = append(l.docs, document{l.Record(doc, shape), m})
			shape = defs
		}
	}
}

// each visits the items of a top-level table in every file. It reads a misspelt
// table such as [components.X] too, or every use of X would be an error as well.
func (l *loader) each(table string, visit func(*discover.Mod, *tomldoc.Node)) {
	for _, doc := range l.docs {
		for _, n := range doc.Get(table).Items() {
			visit(doc.mod, n)
		}
		if meant := doc.Misspelt(table); meant != nil && (meant.Kind == tomldoc.Array) == (table == "spawn") {
			for _, n := range meant.Items() {
				if n.Kind == tomldoc.Table || table == "settings" {
					visit(doc.mod, n)
				}
			}
		}
	}
}
