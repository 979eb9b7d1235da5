// Package compile turns a Lua tick hook into a wide program.
//
// It runs the hook once, for all entities together. Everything that a script left
// behind when it loaded is frozen, so globals, upvalues, tables and functions are
// constants: calls are inlined, loops unrolled, and only what depends on the
// entity is left for the program to compute.
//
// Lua is dynamically typed, so a value here is a list of cases, each of one type
// and with the mask of the entities for which it holds. `near and 2` is a number
// where near holds and false elsewhere, and an enum field is one string per
// member. Both arms of a branch are run, and their values merged.
//
// The interpreter defines what a hook means, and this package never reports its
// errors. Where only some cases of a value suit an operation, the program fails
// for entities in the others, and the interpreter redoes their chunk. Where none
// does, or where the interpreter could then reach beyond the entity, the hook is
// refused, and stays scalar.
package compile
