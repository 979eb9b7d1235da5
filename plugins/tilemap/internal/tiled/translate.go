package tiled

import (
	"cmp"
	"strings"
)

// This file gives JSON the shape of the XML. A member that is a scalar is an attribute of the same name,
// and the rest is here. Tiled before 1.2 wrote tiles and properties as objects, not arrays.

// rootOf returns the element for a whole file.
func rootOf(d *document, v *jsonValue) *element {
	kind := "map"
	switch stated := v.get("type"); {
	case stated != nil:
		kind = stated.text
	case v.get("object") != nil:
		kind = "template"
	case v.get("layers") == nil && v.get("tilewidth") != nil:
		kind = "tileset"
	case v.get("layers") == nil:
		kind = "JSON object"
	}
	return d.translate(kind, v)
}

func (d *document) translate(name string, v *jsonValue) *element {
	e := &element{doc: d, line: v.line, name: name}
	if v.kind != jsonObject {
		e.fail(resaveHint, "this %s must be a JSON object", name)
	}
	const maxMembers = 200
	if len(v.parts) > maxMembers {
		e.fail(resaveHint, "this %s has more than %d members", name, maxMembers)
		return e
	}
	for _, member := range v.parts {
		switch {
		case member.kind == jsonNull:
		case member.key == "data" || member.key == "chunks":
			e.addCells(member, v)
		case member.kind >= jsonArray:
			e.addChildren(member, v)
		case member.key == "image":
			e.addImage(member, v)
		case member.key == "ellipse" || member.key == "capsule" || member.key == "point":
			if member.text == "true" {
				e.add(member.key, member)
			}
		case isList[member.key]:
			d.failAt(member.line, resaveHint, "the %s of this %s must be a JSON array", member.key, name)
		default:
			e.attributes = append(e.attributes, attribute{member.key, member.text})
		}
	}
	return e
}

var isList = map[string]bool{"layers": true, "tilesets": true, "objects": true, "tiles": true, "polygon": true, "polyline": true, "animation": true}

// add gives the element an empty child.
func (e *element) add(name string, at *jsonValue) *element {
	c := &element{doc: e.doc, line: at.line, name: name}
	e.children = append(e.children, c)
	return c
}

func (e *element) adopt(name string, v *jsonValue) *element {
	c := e.doc.translate(name, v)
	e.children = append(e.children, c)
	return c
}

// copyScalar gives the element an attribute, if there is a value.
func (e *element) copyScalar(name string, v *jsonValue) {
	if v != nil && v.kind != jsonNull {
		e.attributes = append(e.attributes, attribute{name, v.text})
	}
}

func (e *element) addChildren(member, owner *jsonValue) {
	switch member.key {
	case "layers":
		for _, layer := range member.parts {
			c := e.adopt("layer", layer)
			if kind := c.string("type", "tilelayer"); kind != "tilelayer" {
				c.name = kind
			}
		}
	case "tilesets", "objects":
		for _, part := range member.parts {
			e.adopt(strings.TrimSuffix(member.key, "s"), part)
		}
	case "tiles":
		for _, tile := range member.parts {
			c := e.adopt("tile", tile)
			c.attributes = append(c.attributes, attribute{"id", tile.key})
		}
	case "tileproperties":
		types := owner.get("tilepropertytypes").byKey()
		for _, tile := range member.parts {
			c := e.add("tile", tile)
			c.attributes = []attribute{{"id", tile.key}}
			c.addProperties(tile, types[tile.key])
		}
	case "animation":
		animation := e.add("animation", member)
		for _, frame := range member.parts {
			animation.adopt("frame", frame)
		}
	case "polygon", "polyline":
		e.addPoints(member)
	case "text":
		c := e.adopt("text", member)
		c.text = []byte(c.string("text", ""))
	case "properties":
		e.addProperties(member, owner.get("propertytypes"))
	case "tileset", "object", "objectgroup", "tileoffset":
		e.adopt(member.key, member)
	}
}

func (v *jsonValue) byKey() map[string]*jsonValue {
	members := map[string]*jsonValue{}
	for _, part := range v.all() {
		members[part.key] = part
	}
	return members
}

func (e *element) addCells(member, owner *jsonValue) {
	holder := e
	if e.name != "chunk" {
		holder = e.child("data")
	}
	if holder == nil {
		holder = e.add("data", member)
		holder.copyScalar("encoding", owner.get("encoding"))
		holder.copyScalar("compression", owner.get("compression"))
	}
	switch member.kind {
	case jsonCells:
		holder.text = member.cells
	case jsonArray:
		for _, chunk := range member.parts {
			holder.adopt("chunk", chunk)
		}
	default:
		holder.text = []byte(member.text)
	}
}

func (e *element) addImage(source, owner *jsonValue) {
	image := e.add("image", source)
	image.copyScalar("source", source)
	image.copyScalar("width", owner.get("imagewidth"))
	image.copyScalar("height", owner.get("imageheight"))
	image.copyScalar("trans", owner.get("transparentcolor"))
}

func (e *element) addPoints(list *jsonValue) {
	var points strings.Builder
	for _, point := range list.parts {
		x, y := cmp.Or(point.get("x"), &jsonValue{}), cmp.Or(point.get("y"), &jsonValue{})
		points.WriteString(x.text + "," + y.text + " ")
	}
	e.add(list.key, list).attributes = []attribute{{"points", points.String()}}
}

// addProperties takes a list of properties, or an object of bare values, whose types may be in another.
func (e *element) addProperties(list, types *jsonValue) {
	properties, typeOf := e.add("properties", list), types.byKey()
	for _, p := range list.parts {
		c := properties.add("property", p)
		if list.kind == jsonObject {
			c.attributes = []attribute{{"name", p.key}}
			c.setValue(p, typeOf[p.key])
		} else {
			c.copyScalar("name", p.get("name"))
			c.setValue(p.get("value"), p.get("type"))
		}
	}
}

// setValue fills a property or an item. The members of a class have no stated type.
func (e *element) setValue(value, stated *jsonValue) {
	e.copyScalar("type", stated)
	if value == nil {
		return
	}
	if stated == nil {
		kind := map[jsonKind]string{jsonNumber: "float", jsonBool: "bool", jsonArray: "list", jsonObject: "class"}[value.kind]
		e.attributes = append(e.attributes, attribute{"type", kind})
	}
	switch value.kind {
	case jsonObject:
		e.addProperties(value, nil)
	case jsonArray:
		for _, item := range value.parts {
			if typed := item.get("value"); typed != nil {
				e.add("item", item).setValue(typed, item.get("type"))
			} else {
				e.add("item", item).setValue(item, nil)
			}
		}
	default:
		e.copyScalar("value", value)
	}
}
