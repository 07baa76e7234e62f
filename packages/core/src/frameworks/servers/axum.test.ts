import { expectRoutes } from '../testing/routes.js';

test('routers nest across modules, and a layer wraps only the routes before it', () =>
  expectRoutes(
    {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/main.rs': `mod users;
        use axum::{middleware, routing::get, Router};
        use tower_http::trace::TraceLayer;
        const VERSION: &str = "v1";
        fn main() {
          let mut app = Router::new().nest(&format!("/api/{VERSION}/users"), users::router());
          if debug() { app = app.route("/debug", get(|| async { "on" })); }
          let app = if base().is_empty() { app } else { Router::new().nest(base(), app) };
          let app = app.layer(TraceLayer::new_for_http()).with_state(1);
        }`,
      'src/users.rs': `use axum::{middleware::from_fn, routing::{get, post}, Router};
        async fn show() {} async fn drop() {} async fn create() {} async fn auth() {}
        pub fn router() -> Router {
          Router::new().route("/{id}", get(show).delete(drop)).route_layer(from_fn(auth)).merge(Router::new().route("/", post(create)))
        }`,
    },
    [
      'GET /api/v1/users/{id} show [TraceLayer, auth]',
      'DELETE /api/v1/users/{id} drop [TraceLayer, auth]',
      'POST /api/v1/users create [TraceLayer]',
      'GET /debug (inline) [TraceLayer]',
    ],
  ));
