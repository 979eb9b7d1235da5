package lint

import (
	"github.com/yuin/gopher-lua/ast"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/scripting/internal/lua51/resolve"
)

// An Environment is what the engine gives to scripts.
type Environment struct {
	Game      *schema.Game
	Functions []framework.Function
	Hooks     []*framework.Hook
	// API names the members of tnx, and Reserved those that a runner may lack.
	API, Reserved []string
	// OrdinaryAPI names those that only api 2 has. ClientAPI has the paths in tnx that only client scripts have, and
	// ClientFunctions the functions among them.
	OrdinaryAPI, ClientAPI []string
	ClientFunctions        []framework.Function
	// OrdinaryFunctions are the plugins' functions that only api 2 has.
	OrdinaryFunctions []framework.Function
	// EntityValues and EntityMethods name what every entity has, and OrdinaryMethods what it has in a file with api 2.
	EntityValues, EntityMethods, OrdinaryMethods []string
	// Data is set if tnx.data is the data tables, and not a plugin's.
	Data bool
	// HookNames names the methods that the engine calls.
	HookNames []string
}

// Check returns warnings of the names that lead nowhere, by file and line, and the literals
// that plugins should see.
func (p *Program) Check(env Environment) (diag.List, []framework.Literal) {
	c := &checker{
		Program: p, env: env, catalog: newCatalog(p, env),
		tested: map[string]bool{}, open: map[*schema.Mod]bool{}, checked: map[tableUse]bool{}, shapes: map[string]*shape{},
		dataTables: map[dataName]dataLookup{}, data: map[*schema.DataTable]*datum{},
		accesses: newAccesses(),
	}
	for _, f := range p.files {
		c.checkFile(f)
	}
	c.checkUnrewound()
	return c.warnings(), c.pluginLiterals()
}

// A checker walks the files. What excuses a finding may come after it, so the findings
// are sifted at the end.
type checker struct {
	*Program
	env Environment
	*catalog

	findings []*finding
	literals []*literal
	// tested holds what a script asks about before using it: the paths of members
	// of tnx, and the names of components.
	tested map[string]bool
	// open holds the mods that look for another which is not loaded, and so may use its names.
	open map[*schema.Mod]bool
	// checked keeps a table that is used many times from being checked as many.
	checked map[tableUse]bool
	shapes  map[string]*shape
	// dataTables and data remember what has been looked up in tnx.data.
	dataTables map[dataName]dataLookup
	data       map[*schema.DataTable]*datum
	accesses   accesses
	// comparisons counts towards maxComparisons.
	comparisons int

	// The rest is for the file being walked.
	file       *file
	methods    map[*ast.FunctionExpr][]value
	vars       map[*resolve.Var]value
	helpers    []*helper
	usages     map[*resolve.Var]*usage
	usageOrder []*usage
	// protected is set inside a function that is given to pcall.
	protected bool
}

// A helper is a local function. Its body waits until all its calls have been seen, so
// that its parameters can have the values of their arguments.
type helper struct {
	node   *ast.FunctionExpr
	params []value
	// called is set by its first call, and escapes by any other use.
	called, escapes bool
	protected       bool
}

func (c *checker) checkFile(f *file) {
	c.file, c.vars = f, map[*resolve.Var]value{}
	c.methods, c.usages, c.usageOrder = c.findMethods(), map[*resolve.Var]*usage{}, nil
	c.block(f.chunk.Main.Node.Stmts)
	// Only code that follows a local function can call it, so the last goes first.
	for len(c.helpers) > 0 {
		h := c.helpers[len(c.helpers)-1]
		c.helpers, c.protected = c.helpers[:len(c.helpers)-1], h.protected
		if h.escapes {
			h.params = nil
		}
		c.function(h.node, h.params)
	}
	c.protected = false
	for _, u := range c.usageOrder {
		c.guessMisspeltFields(u)
	}
}

func (c *checker) function(e *ast.FunctionExpr, params []value) {
	if given, isMethod := c.methods[e]; isMethod {
		params = given
	}
	c.bind(c.file.chunk.Func(e).Params, params)
	c.block(e.Stmts)
}

func (c *checker) bind(vars []*resolve.Var, values []value) {
	for i, v := range vars {
		if known := at(values, i); known != nil && !v.Assigned {
			c.vars[v] = known
		}
	}
}

// pass notes the arguments of one call. The helper may pick among the strings
// that it is given, so those are guesses.
func (h *helper) pass(args []value) {
	if !h.called {
		h.params = make([]value, len(h.node.ParList.Names))
	}
	for i := range h.params {
		arg := at(args, i)
		if _, ok := arg.(text); ok {
			arg = asGuess(arg)
		}
		if h.called {
			arg = join(h.params[i], arg)
		}
		h.params[i] = arg
	}
	h.called = true
}
