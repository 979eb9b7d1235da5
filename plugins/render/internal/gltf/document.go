package gltf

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
	Matrix             *floats16
	Translation        floats3
	Rotation           *floats4
	Scale              *floats3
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
		BaseColorFactor                            *floats4
		BaseColorTexture, MetallicRoughnessTexture *textureUse
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *textureUse

	EmissiveFactor [3]float64 // Some exporters add an alpha.
	AlphaMode      string
	AlphaCutoff    *float64
	DoubleSided    bool
	Extensions     struct {
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Strength struct{ EmissiveStrength *float64 } `json:"KHR_materials_emissive_strength"`
		Glossy   *struct {
			DiffuseFactor  *floats4
			DiffuseTexture *textureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type textureUse struct {
	Index      ref
	TexCoord   whole
	Extensions struct {
		Transform struct {
			Offset   floats2
			Rotation float64
			Scale    *floats2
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
