// Package lint finds the names in scripts that lead nowhere: fields, components, entity types,
// enum values, methods and members of tnx. It reads syntax trees, and runs nothing.
//
//	source ─ Parse ─▶ trees, and an index of their names ─ Check ─▶ warnings, and literals for plugins
//
// Check visits each expression once and gives it a value, which is what is known of it: an entity
// of certain types, a component, a part of tnx, one of some strings. Values start at tnx and at the
// self of a script's methods, and pass through locals that are never assigned and into the parameters
// of local functions. A name is checked where it meets a value that says what it must be.
//
// It also finds where the simulation reads a field that is not rewound: see unrewound.go.
//
// Correct code must get no warning, so every doubt is settled in the script's favour:
//
//   - A name is right if it suits any of the types that an entity may have.
//   - With api 2, a member is right if a script may add it to its table while the game runs.
//   - Code is passed over if it runs only with a mod or a member of tnx that is absent, and code
//     inside pcall may be meant to fail.
//   - Some values are guesses, as when x.Transform is taken for a component though nothing is known of x.
//     A guess gives a warning only for a name that has a near spelling.
package lint
