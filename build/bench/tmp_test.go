package main
import ("testing";"time";"slices")
func BenchmarkF(b *testing.B){ for _,p:=range []string{"100","100000"}{ 
 s,err:=workshop{dir:"."}.following("x","bench_parents.parents="+p).start(); if err!=nil{b.Fatal(err)}
 s.advance(20)
 b.Run(p,func(b *testing.B){ ts,_:=s.advance(b.N); slices.Sort(ts); b.ReportMetric(float64(ts[len(ts)/4]/time.Nanosecond)/1e5,"ns/child")}) }}
