// Package lua51 makes gopher-lua's virtual machine into a faithful,
// deterministic and sandboxed Lua 5.1, through its exported API alone.
//
//	source ─syntax─▶ tree ─codegen─▶ bytecode ─▶ gopher-lua's VM
//	                  │                             │
//	                Source               intrinsics and libraries (here)
//
// # Protected calls
//
// Each Call and each pcall runs on a thread of its own, kept for reuse at that
// depth. A thread that fails is inspected and dropped, never unwound, so an
// error cannot disturb the registers or upvalues of its callers. Errors travel
// as Go panics of type *Error.
//
// # Tables
//
// Reads are gopher-lua's own instructions. Every store is an intrinsic, which is
// what lets a table be frozen in place, and keeps a far index from filling the
// array part. What that needs to remember hangs from the table's Metatable
// field, so hosts must use RawGet, Entries and VM.Metatable on a script's
// tables, not the methods of lua.LTable.
//
// # Host values
//
// An Object or Table is a Go value that is its own lua.LValue. Arithmetic over
// their fields is fused into one Go call, with ordinary bytecode to fall back on.
//
// # Differences from PUC Lua 5.1.5
//
// There is no negative zero, and NaN always prints as "nan". Tables and
// functions print without an address. The order of next is the list part, then
// insertion order. Where a table has holes, # may pick another border. Sorting
// is stable. tonumber refuses "inf" and "nan". A vararg function has no "arg"
// table. No table is weak. The string metatable is frozen; strings gain the
// methods that a script adds to its string table, but keep the standard ones
// that it replaces. A frozen or sparse table does not see later changes to its
// metatable's operators. Nothing reaches files, the clock, the collector,
// coroutines, function environments or the compiler.
//
// A VM must be used from one goroutine at a time.
package lua51
