package audio

import (
	"errors"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/asset"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/schema"
)

// A shelf holds a game's clips.
type shelf struct {
	library *asset.Library[*clip]
	// broken keeps a script that catches the error from decoding a file over and over.
	broken map[naming]diag.Diagnostic
}

type naming struct {
	mod  *schema.Mod
	path string
}

func newShelf(game *schema.Game) *shelf {
	format := asset.Format[*clip]{Noun: "sound", Extensions: []string{".wav", ".ogg"}, Decode: decode}
	return &shelf{asset.NewLibrary(game, format), map[naming]diag.Diagnostic{}}
}

// preload decodes the clip that a string in a script names.
func (s *shelf) preload(l framework.Literal) error {
	if l.Function == "sound.play" && l.Arg == 0 {
		return s.library.Preload(l)
	}
	return s.library.PreloadPath(l)
}

// find needs no mod for a name that has its own.
func (s *shelf) find(m *schema.Mod, name string) (*clip, error) {
	const mostBroken = 1024
	if fault, known := s.broken[naming{m, name}]; known {
		return nil, &fault
	}
	c, err := s.library.Find(m, name)
	if err != nil && !errors.Is(err, asset.ErrMissing) && len(s.broken) < mostBroken {
		s.broken[naming{m, name}] = *diag.From(err)
	}
	return c, err
}
