// Package lua51 is a faithful, deterministic and sandboxed Lua 5.1: its values, what
// each operation means, its libraries, its errors and its budget.
//
//	source ─syntax─▶ tree ─resolve─▶ Proto ─┬─codegen─▶ bytecode ─▶ gopher-lua
//	                                        └─▶ any other Tier
//
// # Tiers
//
// A [Tier] runs the bodies of Lua functions. The one here is the interpreter, which is
// gopher-lua's virtual machine. Values, tables and closures are the engine's own, so
// tiers can call each other and pass anything. A faster tier handles the common case of
// an operation itself, and leaves the rest to the methods of [VM]. It tells the VM where
// it is only when asked, as a [Site], so that errors read the same from every tier.
//
// Errors travel as Go panics of type *Error, and stop at a protected call, which then
// unwinds the tiers.
//
// # Host values
//
// An object is a [Class] and a number, such as an entity's handle, and so takes no
// memory. Tables that a journal keeps are state: scripts cannot tell them from plain
// ones, but the host's [State] decides what may be stored in them.
//
// # Differences from PUC Lua 5.1.5
//
// There is no negative zero, and NaN always prints as "nan". Tables and
// functions print without an address. The order of next is the list part, then
// insertion order. Where a table has holes, # may pick another border. Sorting
// is stable. tonumber refuses "inf" and "nan". A vararg function has no "arg"
// table. No table is weak. The string metatable is frozen; strings gain the
// methods that a script adds to its string table, but keep the standard ones
// that it replaces. Nothing reaches files, the clock, the collector,
// coroutines, function environments or the compiler.
//
// A VM must be used from one goroutine at a time.
package lua51
