package vorbis

import (
	"errors"
	"slices"
)

const maxPosts = 65

// A floor1 is a line through posts, on a scale of decibels. The height of each post is coded as
// its distance from the line between two earlier ones.
type floor1 struct {
	partitions []*postClass
	multiplier int
	posts      []post // In the order of the packet.
	sorted     []int  // Indices of posts, from left to right.
}

type post struct {
	x           int
	left, right int // The nearest of the posts before it.
}

// A postClass says how a group of posts is coded: the master's entry picks a book for each.
type postClass struct {
	posts, choiceBits int
	master            *codebook
	books             [8]*codebook // Nil for posts that are always zero.
}

func (s *setup) readFloor1(r *reader) (floor, error) {
	f := &floor1{partitions: make([]*postClass, r.read(5))}
	classes, used := make([]postClass, 16), 0
	for i := range f.partitions {
		class := r.read(4)
		f.partitions[i], used = &classes[class], max(used, class+1)
	}
	for i := range used {
		if err := classes[i].define(r, s.books); err != nil {
			return nil, err
		}
	}
	f.multiplier = r.read(2) + 1
	xBits := r.read(4)
	f.posts = []post{{x: 0}, {x: 1 << xBits}}
	for _, class := range f.partitions {
		for range class.posts {
			if err := f.addPost(r.read(xBits)); err != nil {
				return nil, err
			}
		}
	}
	for i := range f.posts {
		f.sorted = append(f.sorted, i)
	}
	slices.SortFunc(f.sorted, func(a, b int) int { return f.posts[a].x - f.posts[b].x })
	return f, nil
}

func (c *postClass) define(r *reader, books []*codebook) (err error) {
	c.posts, c.choiceBits = r.read(3)+1, r.read(2)
	if c.choiceBits > 0 {
		c.master, err = pick(books, r.read(8), "codebook")
		if err != nil {
			return err
		}
	}
	for i := range 1 << c.choiceBits {
		if book := r.read(8) - 1; book >= 0 {
			c.books[i], err = pick(books, book, "codebook")
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *floor1) addPost(x int) error {
	if len(f.posts) == maxPosts {
		return errors.New("has too many points")
	}
	p := post{x: x, left: 0, right: 1}
	for i, q := range f.posts {
		switch {
		case q.x == x:
			return errors.New("has two points in one place")
		case f.posts[p.left].x < q.x && q.x < x:
			p.left = i
		case x < q.x && q.x < f.posts[p.right].x:
			p.right = i
		}
	}
	f.posts = append(f.posts, p)
	return nil
}

// levels is the number of heights that a post can have.
func (f *floor1) levels() int { return 255/f.multiplier + 1 }

func (f *floor1) read(r *reader, c *curve) bool {
	if !r.flag() {
		return false
	}
	n := width(f.levels() - 1)
	heights := append(c.heights[:0], r.read(n), r.read(n))
	for _, class := range f.partitions {
		choices := 0
		if class.master != nil {
			choices = class.master.entry(r)
		}
		for range class.posts {
			height := 0
			if book := class.books[choices&(1<<class.choiceBits-1)]; book != nil {
				height = book.entry(r)
			}
			heights = append(heights, height)
			choices >>= class.choiceBits
		}
	}
	return !r.ended()
}
