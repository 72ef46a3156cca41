"""Game-independent networking, and the JIT support that it needs. No name here is a public interface."""
