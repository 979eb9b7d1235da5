// Package physics moves and collides the entities that have CJoltBody, and answers queries such as
// [Plugin.Raycast] and [Plugin.Cast]. Another plugin can add static geometry, as a [Terrain].
//
// It has three sorts of data, and only the first two can affect a result:
//
//	fields   pose, velocity and material, in the store, where scripts change them
//	memory   who sleeps, who touches whom, and each contact's impulses, in App.State
//	cache    both of those decoded, and the broad phase
//
// So rollback and saves need nothing from it, and after either it decodes afresh. A step is
// world.step, which hands each stage to a type that owns the data for it:
//
//	mirror        reads the chunks that have changed into bodies, and keeps them in package broad
//	memory        decodes the state, if the world has gone back
//	awakeSet      wakes the bodies that are new or have been written; the rest sees only these
//	jointSet      reads the joints, makes the new ones, and wakes the bodies of those that have changed
//	pairFinder    applies gravity, and lists the pairs whose swept bounds overlap
//	memo          in a resimulation, gives the bodies that no correction has reached their old outcome
//	narrowPhase   turns pairs into contacts, with package shape, and drops those at the seams between bodies
//	islandSolver  groups the constraints with package island, and has workers give each group to package solver
//	writer        stores the new poses and velocities
//	eventQueue    calls on_contact and on_separate
//	memory        encodes the pages that have changed
//
// The shapes that TOML declares as colliders are made once, at load, and never change.
//
// Workers share each stage in batches. Pairs are solved and reported in the order of their entities,
// never in that of a tree.
package physics
