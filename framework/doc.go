// Package framework runs a game: it loads mods into a store, and ticks the
// systems that plugins register.
//
// An [App] has no behaviour of its own beyond the built-in systems. Scripting is
// a [Plugin] like any other, with no more access than a third party's has.
//
// Tick 0 creates the world: the mods' spawns, then the plugins' start functions.
// Every later tick runs the phases in order and then commits:
//
//	Input → Timers → PrePhysics → Physics → PostPhysics → Update → commit → publish
//
// A tick in which anything fails is discarded whole, and the world stays as the
// tick before left it.
package framework
