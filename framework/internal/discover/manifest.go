package discover

import (
	"fmt"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/internal/tomldoc"
)

const (
	// api is the newest version of the mod format that this release reads.
	api = 2
	// maxRequirements bounds the searches that one manifest can cause.
	maxRequirements = 256
)

// reserved names stand where a mod's name could: in "tnx:Transform" and in --set engine.simd.
var reserved = []string{"tnx", "engine"}

// Manifest describes the [mod] table.
var Manifest = tomldoc.Shape{Name: "[mod]", Keys: []tomldoc.Key{
	{Name: "name", Form: tomldoc.AsString, Required: true, Doc: "the name by which other mods and --set know this one", Example: `name = "orchard"`},
	{Name: "version", Form: tomldoc.AsString, Doc: "a semantic version", Example: `version = "1.0.0"`},
	{Name: "api", Form: tomldoc.AsInteger, Min: 1, Max: 1 << 16, Doc: "the version of the mod format", Example: "api = 2"},
	{Name: "main", Form: tomldoc.AsString, Doc: "the script with the game-wide logic", Example: `main = "main.lua"`},
	{Name: "client", Form: tomldoc.AsString, Doc: "the script for what one player sees and does, which needs api = 2", Example: `client = "client.lua"`},
	{Name: "depends", Form: tomldoc.AsTable, Doc: "the mods that this one needs, with their versions", Example: `depends = { base = ">=1.2, <2" }`},
	{Name: "optional", Form: tomldoc.AsTable, Doc: "mods that load first if they are in the game", Example: `optional = { weather = "*" }`},
	{Name: "conflicts", Form: tomldoc.AsStrings, Doc: "mods that cannot be in the same game", Example: `conflicts = ["desert"]`},
	{Name: "description", Form: tomldoc.AsString, Doc: "free text", Example: `description = "Apples fall."`},
	{Name: "authors", Form: tomldoc.AsString | tomldoc.AsStrings, Doc: "free text", Example: `authors = ["Ada"]`},
	{Name: "license", Form: tomldoc.AsString, Doc: "free text", Example: `license = "MIT"`},
}}

// A manifest is the part of [mod] that matters only until the order is known.
type manifest struct {
	namePos diag.Pos
	// version is nil if it is faulty.
	version   *semver.Version
	needs     []requirement
	conflicts []*tomldoc.Node
}

// readManifest returns nil if there is no [mod] table to read.
func (f *finder) readManifest(at folder) *Mod {
	m := &Mod{Mod: at.mod(), folder: at}
	doc, _ := f.parse(m, manifestName)
	if doc == nil {
		return nil
	}
	table := doc.Get("mod")
	if table == nil {
		f.missingTable(doc)
		return nil
	}
	r := f.Record(table, Manifest)
	m.Docs, m.MainScript, m.conflicts = []*tomldoc.Node{doc}, r.Get("main"), r.Get("conflicts").Items()
	m.Name, m.namePos = r.Text("name", at.name()), table.Pos()
	if name := r.Get("name"); name != nil {
		m.namePos = name.Pos()
		if f.Identifier(m.namePos, "mod", m.Name) && slices.Contains(reserved, m.Name) {
			f.reportIncomplete(diag.Errorf(m.namePos, "the mod name %q is reserved", m.Name).WithHint("choose another name"))
		}
	}
	f.readVersion(m, r)
	m.API = 1
	if n := r.Get("api"); n != nil && n.Number <= api {
		m.API = int(n.Number)
	} else if n != nil {
		f.reportIncomplete(diag.Errorf(n.Pos(), "the mod is written for api %s, and this release reads up to api %d", n, api).
			WithHint("update tnxrun"))
	}
	if n := r.Get("client"); n != nil && m.API < 2 {
		f.Errorf(n.KeyPos(), "a client script needs api = 2").WithHint("add api = 2 under [mod]")
	} else {
		m.ClientScript = n
	}
	f.readRequirements(m, r.Get("depends"), false)
	f.readRequirements(m, r.Get("optional"), true)
	f.incomplete = f.incomplete || r.Faulty("depends") || r.Faulty("optional")
	return m
}

func (f *finder) missingTable(doc *tomldoc.Node) {
	pos, hint := doc.Pos(), `start the file with the lines [mod] and name = "…"`
	for _, n := range doc.Items() {
		if diag.Nearest(n.Key, []string{"mod"}) != "" {
			pos, hint = n.KeyPos(), diag.Suggest(n.Key, []string{"mod"})
		}
	}
	f.Errorf(pos, "%s has no [mod] table", manifestName).WithHint(hint)
}

func (f *finder) readVersion(m *Mod, r tomldoc.Record) {
	m.Version = r.Text("version", "0.0.0")
	if r.Faulty("version") {
		return
	}
	var err error
	m.version, err = semver.NewVersion(m.Version)
	if err != nil {
		f.Errorf(r.Get("version").Pos(), "%s is not a semantic version", tomldoc.Quote(m.Version)).
			WithHint(`write major.minor.patch, as in "1.0.0"`)
	}
}

func (f *finder) readRequirements(m *Mod, table *tomldoc.Node, optional bool) {
	const ranges = `write a range such as ">=1.2, <2" or "^1.2", or "*" for any version`
	for _, n := range table.Items() {
		if len(m.needs) == maxRequirements {
			f.reportIncomplete(diag.Errorf(n.KeyPos(), "a mod may name at most %d dependencies", maxRequirements).
				WithHint("dependencies of dependencies need not be listed"))
			return
		}
		if slices.Contains(reserved, n.Key) {
			f.Errorf(n.KeyPos(), "%s is not a mod", n.Key).WithHint("remove it: the built-in definitions are always there")
			continue
		}
		if slices.ContainsFunc(m.needs, func(r requirement) bool { return r.Key == n.Key }) {
			f.Errorf(n.KeyPos(), "%s is in both depends and optional", n.Key).WithHint("remove one of the two")
			continue
		}
		need := requirement{Node: n, optional: optional}
		key := tomldoc.Key{Name: fmt.Sprintf("the version range of %s", n.Key), Form: tomldoc.AsString, Doc: ranges}
		if _, ok := f.Value(n, key); ok {
			var err error
			need.versions, err = semver.NewConstraint(n.Text)
			if err != nil {
				f.Errorf(n.Pos(), "%s is not a version range", tomldoc.Quote(n.Text)).WithHint(ranges)
			}
		}
		m.needs = append(m.needs, need)
	}
}
