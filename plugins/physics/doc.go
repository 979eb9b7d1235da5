// Package physics moves and collides the entities that have CJoltBody.
//
// What it knows is of three sorts, and only the first two can affect a result:
//
//	fields   pose, velocity and material, in the store, where scripts change them
//	memory   who sleeps, who touches whom, and each contact's load, in App.State
//	cache    both of those decoded, a tree of bounds, and each body's neighbours
//
// So rollback and saves need nothing from it, and after either it decodes afresh. A step is
//
//	gather → wake → pair → solve each island → move → scatter → events → remember
//
// Gathering reads only the chunks that have changed, and the rest deals only with the bodies
// that are awake. Pairs are solved and reported in the order of their entities, which
// owes nothing to the shape of the tree.
package physics
