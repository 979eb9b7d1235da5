package formats

import (
	"crypto/sha256"
	"sync"

	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/render/scene"
)

// maxPoolBytes is what an asset.Library may hold.
const maxPoolBytes = 384 << 20

// A texturePool knows the images of a game's models by their contents, since each
// file of a pack often holds its own copy of one. It is safe for concurrent use.
type texturePool struct {
	mutex  sync.Mutex
	images map[poolKey]pooled
	bytes  int
}

type poolKey struct {
	sum    [sha256.Size]byte
	opaque bool
}

type pooled struct {
	image *scene.Image
	err   error
}

// decode leaves out the alpha of an opaque image.
func (p *texturePool) decode(data []byte, opaque bool) (*scene.Image, error) {
	key := poolKey{sha256.Sum256(data), opaque}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	found, known := p.images[key]
	if known {
		return found.image, found.err
	}
	if p.bytes >= maxPoolBytes {
		return nil, diag.Errorf(diag.Pos{}, "the textures of a game's glTF models may take %d MB in all, once decoded", maxPoolBytes>>20).
			WithHint("use fewer or smaller ones")
	}
	flatten := toRGBA
	if opaque {
		flatten = toOpaque
	}
	img, size, err := decodeImageWith(data, flatten)
	p.images[key], p.bytes = pooled{img, err}, p.bytes+size
	return img, err
}
