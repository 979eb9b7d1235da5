// Package roundtrip has only tests. They take scripted worlds through saves and
// replays, which the framework's own tests cannot do without knowing Lua.
//
// Each folder testdata/vN holds saves and replays in format N, and the mods that are new with it.
// Every later release must open them, so they are never rewritten once the format has been
// released. Until then:
//
//	go test ./framework/internal/roundtrip -run 'Golden|Formats' -update
package roundtrip
