package formats

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tnxrun/tnx/framework/diag"
)

// maxDefinitions bounds the materials of one MTL file.
const maxDefinitions = 100_000

// An mtlFile has the materials of a Wavefront MTL file, by name.
type mtlFile map[string]*definition

// A definition is what follows a newmtl. Only what changes a surface's own colour is kept, since the light has no highlights.
type definition struct {
	diffuse, emissive [3]float32
	// dissolve and transparency are d and Tr, or nil.
	dissolve, transparency *float32
	// texture and mask are map_Kd and map_d, or nil.
	texture, mask *textureMap
	// otherMap is the last map_Ka or map_Ke, or nil.
	otherMap *statement
	// fault is the first line that could not be read, or nil. It matters only if the material is used.
	fault *diag.Diagnostic
}

// A textureMap is a statement that names an image.
type textureMap struct {
	pos           diag.Pos
	file          string
	scale, offset [2]float32
	clamp         bool
}

func readMTL(name string, data []byte) (mtlFile, error) {
	all, err := statements(name, data)
	if err != nil {
		return nil, err
	}
	file, current, count := mtlFile{}, &definition{}, 0
	for s := range all {
		if !strings.EqualFold(s.keyword, "newmtl") {
			if err := current.read(&s); err != nil && current.fault == nil {
				current.fault = diag.Warnf(s.pos, "this %s is left out: %v", s.keyword, err)
			}
			continue
		}
		count++
		if count > maxDefinitions {
			return nil, fmt.Errorf("it has more than %d materials", maxDefinitions)
		}
		current = &definition{diffuse: [3]float32{1, 1, 1}}
		file[s.rest] = current
		if bare := withoutComment(s.rest); file[bare] == nil {
			file[bare] = current
		}
	}
	return file, nil
}

func (d *definition) read(s *statement) (err error) {
	words := s.appendWords(nil, 3)
	switch strings.ToLower(s.keyword) {
	case "kd":
		return readMaterialColor(&d.diffuse, words)
	case "ke":
		return readMaterialColor(&d.emissive, words)
	case "map_ka", "map_ke":
		d.otherMap = new(*s)
	case "d":
		if len(words) > 0 && words[0] == "-halo" {
			words = words[1:]
		}
		d.dissolve, err = readFraction(words)
	case "tr":
		d.transparency, err = readFraction(words)
	case "map_kd":
		d.texture, err = readTextureMap(s)
	case "map_d":
		d.mask, err = readTextureMap(s)
	}
	return err
}

func readMaterialColor(to *[3]float32, words []string) error {
	if len(words) == 1 {
		words = []string{words[0], words[0], words[0]}
	}
	if len(words) < 3 {
		return errors.New("it needs a red, a green and a blue")
	}
	var c [3]float32
	if err := readNumbers(c[:], words); err != nil {
		return err
	}
	colors := []rgba{{c[0], c[1], c[2], 1}}
	scaleColors(colors)
	for i := range to {
		to[i] = min(max(colors[0][i], 0), 1)
	}
	return nil
}

func readFraction(words []string) (*float32, error) {
	if len(words) == 0 {
		return nil, errors.New("it needs a number")
	}
	var v [1]float32
	if err := readNumbers(v[:], words); err != nil {
		return nil, err
	}
	return new(min(max(v[0], 0), 1)), nil
}

// ignoredOptions has the number of words that follow each option of a map that has no effect here.
var ignoredOptions = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-colorspace": 1, "-imfchan": 1, "-texres": 1, "-type": 1, "-mm": 2,
}

// readTextureMap reads options for as long as it knows them. The rest of the line is the file, which may have spaces.
func readTextureMap(s *statement) (*textureMap, error) {
	m := &textureMap{pos: s.pos, file: s.rest, scale: [2]float32{1, 1}}
	for {
		option, rest := cutWord(m.file)
		switch {
		case option == "-s":
			rest = cutVector(m.scale[:], rest)
		case option == "-o":
			rest = cutVector(m.offset[:], rest)
		case option == "-t":
			rest = cutVector(nil, rest)
		case option == "-clamp":
			option, rest = cutWord(rest)
			m.clamp = option == "on"
		case ignoredOptions[option] > 0:
			for range ignoredOptions[option] {
				_, rest = cutWord(rest)
			}
		case withoutComment(option) == "" && len(option) < 2:
			return nil, errors.New("it names no file")
		default:
			return m, nil
		}
		m.file = rest
	}
}

// cutVector takes up to three numbers from the start of a text, and keeps those that fit.
func cutVector(to []float32, text string) (rest string) {
	for i := range 3 {
		var v [1]float32
		word, after := cutWord(text)
		if readNumbers(v[:], []string{word}) != nil {
			break
		}
		copy(to[min(i, len(to)):], v[:])
		text = after
	}
	return text
}

// color is Kd, unless that is black because something else gives the colour: a texture, as Maya
// writes it, or the light of a lamp.
func (d *definition) color() rgba {
	c := d.diffuse
	switch {
	case c != [3]float32{}:
	case d.texture != nil:
		c = [3]float32{1, 1, 1}
	default:
		c = d.emissive
	}
	return rgba{c[0], c[1], c[2], d.opacity()}
}

// opacity prefers d to Tr. Two ways to write "invisible" come from exporters that mean the reverse:
// MeshLab's Tr 1, and Blender's d 0 beside a mask.
func (d *definition) opacity() float32 {
	switch {
	case d.dissolve != nil && (*d.dissolve > 0 || d.mask == nil):
		return *d.dissolve
	case d.transparency != nil && *d.transparency < 1:
		return 1 - *d.transparency
	}
	return 1
}
