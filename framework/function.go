package framework

import (
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state"
	"github.com/tnxrun/tnx/storage"
)

// A Function is a plugin's addition to what scripts can call.
type Function struct {
	// Name is a member of tnx, such as "wind", or of a table in it, such as "input.down".
	Name string
	// Run returns the function's result. Its error, which may be a *diag.Diagnostic
	// with a hint, is raised at the script's line.
	Run func(Call) (state.Value, error)
	// Cost is the instructions that a call takes from its script's budget, beyond those
	// for the call itself and for copying its tables.
	Cost int
	// Unpack says that the script gets several results: those that Run gives to Call.Results, or
	// the items of the list that it returns.
	Unpack bool
	// TakesQuery says that the first argument selects entities, as that of tnx.each does.
	TakesQuery bool
	// Options lists the keys of a table that may be given in place of any of the optional Params.
	// Loading warns of any other key, and checks the names in one whose Type is "tnx.Fields". A
	// Pure function may get the script's own tables there, and must not put them in its result.
	Options []Param

	// Purity lets compiled scripts call the function more cheaply.
	Purity Purity
	// Direct has a Pure function copy no table, however large. It gets the script's own tables for
	// the Params that are not Optional, in which all but plain data reads as nil, and the script
	// gets the very tables that it has made with Scratch. It must Charge for reading and making them.
	Direct bool
	// Doc, Params and Returns describe the function to editors, and check nothing. With no
	// Doc, editors let it take and return anything. Types are written as the Lua language
	// server writes them: "number", "string[]", "{ x: number }".
	Doc     string
	Params  []Param
	Returns string
}

// Purity is what a Function promises not to do.
type Purity uint8

// The degrees of purity. Each includes the promises of the one before.
const (
	// Impure functions may do anything.
	Impure Purity = iota
	// Pure functions run no script, and neither change nor keep a Call's Args and Types.
	// They do not keep a table that they return, either.
	Pure
	// Steady functions change nothing, and give one result for the same Mod and Args
	// throughout a tick. A hook that calls one with constants can be wide, and then a
	// single call serves all its entities.
	Steady
)

// A Param describes one argument of a Function.
type Param struct {
	Name, Type string
	Optional   bool
	// Choices, if set, returns the strings that a mod may pass. If there are any, they replace Type.
	Choices func(*schema.Mod) []string
}

// A Call is one call of a Function. Tables in its arguments and its result are
// copied, unless it is Direct, so that neither side can change the other's.
type Call struct {
	App *App
	// Mod owns the calling script.
	Mod  *schema.Mod
	Args []state.Value
	// Types holds what a query selects, of the types that the caller may see.
	Types []*storage.Type
	// Query has the Filter that the entities of each must also pass. It may be nil, which has none.
	Query *storage.Query
	// Cosmetic is set if the caller must not change the simulation, and ReadOnly if it
	// is a ReadOnly Hook.
	Cosmetic, ReadOnly bool
	// Client is set, with Cosmetic, if the caller is a client script, and so may be told of the Peer.
	Client bool
	// Scratch makes tables for the result.
	Scratch *state.Journal
	// Budget is the calling script's, or nil. See Charge.
	Budget interface{ Charge(instructions int) }
	// Unpacked is where Results leaves its values, for a scripting plugin. It may be nil.
	Unpacked *[]state.Value
}

// Results returns what a Function with Unpack must return for the script to get these values, any
// of which may be nil. A script's call makes no list of them.
func (c Call) Results(values ...state.Value) state.Value {
	if c.Unpacked == nil {
		return c.Scratch.NewList(len(values), func(i int) state.Value { return values[i] }).Value()
	}
	*c.Unpacked = append((*c.Unpacked)[:0], values...)
	return state.Value{}
}

// Charge takes instructions from the calling script's budget, for work that varies from call to call.
// The number must not depend on any cache. If the budget runs out, Charge does not return.
func (c Call) Charge(instructions int) {
	if c.Budget != nil {
		c.Budget.Charge(instructions)
	}
}

// Arg returns the argument at index i, or nil if there are not that many.
func (c Call) Arg(i int) state.Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return state.Value{}
}

// Functions returns the functions that plugins have registered, for a scripting plugin to offer.
func (a *App) Functions() []Function { return a.registry.functions.items }

// API2Functions returns the further ones that only mods with api 2 have: those of a [Feature] with no Table.
func (a *App) API2Functions() []Function { return a.registry.api2Functions.items }
