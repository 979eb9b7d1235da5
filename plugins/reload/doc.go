// Package reload keeps a game running while its mods are edited.
//
// Nothing is patched in place. An edit builds a second App from a save of the first,
// so a reload can do exactly what loading a save can, and one that fails has touched
// nothing:
//
//	files ─ settle ─▶ save ─▶ Config.Load ─┬─ loads ─▶ swap, and close the old App
//	                                       └─ fails ─▶ report, and keep the old App
//
// A [Session] outlives its Apps, so it stands around them and is not a framework.Plugin.
package reload
