// Package roundtrip has only tests. They take scripted worlds through saves and
// replays, which the framework's own tests cannot do without knowing Lua.
//
// Each folder testdata/vN holds a mod with a save and a replay of it in format N.
// Every later release must open them, so they are never rewritten.
package roundtrip
