package audio

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A clipCache holds a game's decoded clips, and remembers the files that would not decode.
type clipCache struct {
	library *asset.Library[*clip]
	// broken keeps a script that catches the error from decoding a file over and over.
	broken map[clipName]diag.Diagnostic
}

type clipName struct {
	mod  *schema.Mod
	path string
}

func newClipCache(game *schema.Game) *clipCache {
	format := asset.Format[*clip]{Noun: "sound", Extensions: []string{".wav", ".ogg", ".oga", ".mp3"}, Decode: decode}
	return &clipCache{asset.NewLibrary(game, format), map[clipName]diag.Diagnostic{}}
}

// preload decodes the clip that a string in a script names.
func (cache *clipCache) preload(l framework.Literal) error {
	if l.Function == "sound.play" && l.Arg == 0 {
		return cache.library.Preload(l)
	}
	return cache.library.PreloadPath(l)
}

// find returns the clip that a mod means by a name. The mod may be nil if the name is "mod:path".
func (cache *clipCache) find(m *schema.Mod, name string) (*clip, error) {
	const mostBroken = 1024
	if fault, known := cache.broken[clipName{m, name}]; known {
		return nil, &fault
	}
	c, err := cache.library.Find(m, name)
	if err != nil && !errors.Is(err, asset.ErrMissing) && len(cache.broken) < mostBroken {
		cache.broken[clipName{m, name}] = *diag.From(err)
	}
	return c, err
}
