package lint

import (
	"slices"

	"github.com/tnxrun/tnx/framework/diag"
)

// OnlyForClient returns the error for the simulation's use of a member that only a client script has.
func OnlyForClient(path string) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "only a client script can use %s: it differs between peers, and the simulation must not", path).
		WithHint(`set client = "client.lua" under [mod]; that script tells the simulation what its player does with tnx.send`)
}

func cloneTables(from map[api][]string) map[api][]string {
	tables := map[api][]string{}
	for holder, names := range from {
		tables[holder] = slices.Clone(names)
	}
	return tables
}

// clientTables returns the members of tnx and its tables, with those of client scripts added.
func clientTables(common map[api][]string, env Environment) map[api][]string {
	tables := cloneTables(common)
	paths := slices.Clone(env.ClientAPI)
	for _, f := range env.ClientFunctions {
		paths = append(paths, f.Name)
	}
	for _, path := range paths {
		addPath(tables, path)
	}
	return tables
}

// apiNames returns the members of tnx or of a table in it, as the file has them. One that both sides
// run may have the client's, in functions that only it calls.
func (c *checker) apiNames(holder api) []string {
	names := c.apiTables[holder]
	if c.file.Client {
		names = c.clientTables[holder]
	} else if c.file.Mod.API >= 2 {
		names = c.ordinaryTables[holder]
	}
	if holder == "tnx" && c.file.Mod.API >= 2 {
		return slices.Concat(names, c.env.OrdinaryAPI)
	}
	return names
}

// noteSearch is told of a value from which the file takes a member that it does not name.
func (c *checker) noteSearch(v value) {
	if table, ok := v.(api); ok && c.file.Simulated {
		c.searched[table] = true
	}
}
