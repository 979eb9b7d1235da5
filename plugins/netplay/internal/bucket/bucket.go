// Package bucket limits a rate, with a token bucket.
package bucket

import "time"

// A Limit allows Burst at once, and Rate more each second.
type Limit struct{ Rate, Burst float64 }

// A Bucket is how much of a Limit has been used. The zero Bucket has used none.
type Bucket struct {
	used float64
	at   time.Duration
}

// Room returns how much may be spent at a time, which is measured from any fixed moment.
func (b *Bucket) Room(l Limit, now time.Duration) float64 {
	if now > b.at {
		b.used, b.at = max(b.used-(now-b.at).Seconds()*l.Rate, 0), now
	}
	return l.Burst - b.used
}

// Spend uses an amount if there is room for it, and reports whether there was.
func (b *Bucket) Spend(l Limit, now time.Duration, amount float64) bool {
	if b.Room(l, now) < amount {
		return false
	}
	b.used += amount
	return true
}
