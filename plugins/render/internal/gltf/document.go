package gltf

import (
	"fmt"
	"math"
	"strconv"
)

// A whole is a count, an offset or a constant. JSON may write one as 3.0.
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil || v < 0 || v >= math.MaxInt32 || v != math.Floor(v) {
		return fmt.Errorf("it has %.40s in place of an index or a count", text)
	}
	*w = whole(v)
	return nil
}

// A ref is an index into one of the document's lists, plus 1, so that the zero ref is one that was left out.
type ref int

func (r *ref) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	var w whole
	err := w.UnmarshalJSON(text)
	*r = ref(w + 1)
	return err
}

func (r ref) index() int { return int(r) - 1 }

// A document is the JSON of a file. Its fields have the specification's names.
type document struct {
	ExtensionsUsed, ExtensionsRequired []string

	Scene       ref
	Scenes      []struct{ Nodes []ref }
	Nodes       []node
	Meshes      []mesh
	Skins       []skin
	Animations  []animation
	Materials   []material
	Textures    []texture
	Images      []image
	Samplers    []struct{ MagFilter, WrapS, WrapT whole }
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer
}

type node struct {
	Name               string
	Children           []ref
	Mesh, Skin, Camera ref
	Matrix             *[16]float64
	Translation        [3]float64
	Rotation           *[4]float64
	Scale              *[3]float64
	Weights            []float64
	Extensions         struct {
		Instancing struct{ Attributes map[string]ref } `json:"EXT_mesh_gpu_instancing"`
	}
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float64
}

type primitive struct {
	Attributes        map[string]ref
	Indices, Material ref
	Mode              *whole
	Targets           []map[string]ref
}

type skin struct {
	InverseBindMatrices ref
	Joints              []ref
}

type animation struct {
	Name     string
	Channels []struct {
		Sampler ref
		Target  struct {
			Node ref
			Path string
		}
	}
	Samplers []sampler
}

type sampler struct {
	Input, Output ref
	Interpolation string
}

type material struct {
	PBRMetallicRoughness struct {
		BaseColorFactor                            *[4]float64
		BaseColorTexture, MetallicRoughnessTexture *textureUse
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *textureUse

	EmissiveFactor [3]float64
	AlphaMode      string
	AlphaCutoff    *float64
	DoubleSided    bool
	Extensions     struct {
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Strength struct{ EmissiveStrength *float64 } `json:"KHR_materials_emissive_strength"`
		Glossy   *struct {
			DiffuseFactor  *[4]float64
			DiffuseTexture *textureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type textureUse struct {
	Index      ref
	TexCoord   whole
	Extensions struct {
		Transform struct {
			Offset   [2]float64
			Rotation float64
			Scale    *[2]float64
			TexCoord *whole
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Sampler, Source ref
	Extensions      struct {
		WebP struct{ Source ref } `json:"EXT_texture_webp"`
	}
}

type image struct {
	URI        string
	BufferView ref
}

// A region is where the elements of an accessor start.
type region struct {
	BufferView ref
	ByteOffset whole
}

type accessor struct {
	region
	ComponentType, Count whole
	Normalized           bool
	Type                 string
	Sparse               *struct {
		Count   whole
		Indices struct {
			region
			ComponentType whole
		}
		Values region
	}
}

type bufferView struct {
	Buffer                             ref
	ByteOffset, ByteLength, ByteStride whole
}

type buffer struct{ URI string }

// or returns what an optional value is, or else its default.
func or[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
