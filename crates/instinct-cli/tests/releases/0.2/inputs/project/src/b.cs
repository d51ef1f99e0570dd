sealed class bHandler {}
