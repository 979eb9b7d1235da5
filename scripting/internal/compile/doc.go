// Package compile selects a wide program from a tick hook's program of package ir.
//
// It runs the hook once, for all entities together. A jump splits the entities by a mask,
// and where control flow meets again their registers are merged. Calls are followed, loops
// with constant bounds unrolled, and only what depends on the entity is left to compute.
//
// Lua is dynamically typed, so a value here is a list of cases, each of one type
// and with the mask of the entities for which it holds. `near and 2` is a number
// where near holds and false elsewhere, and an enum field is one string per member.
//
// The entities that reach anything else, or for which a value is of the wrong case, exit:
// scalar code runs them from the start, and reports any error. A hook is scalar only if
// every entity would exit.
//
// Nothing past an exit is compiled. So to list every obstacle, a survey goes over the
// hook again, and carries on past each with a value of which nothing is known.
package compile
