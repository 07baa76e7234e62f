import { expectRoutes } from '../testing/routes.js';

test('Spring: mappings of classes, interfaces and Kotlin, with interceptors, and without clients', () =>
  expectRoutes(
    {
      'A.java': `package app;
        import org.springframework.web.bind.annotation.*;
        class Paths { static final String API = "/api"; }
        class Audit {}
        @RequestMapping(Paths.API + "/pets") interface PetsApi { @GetMapping("/{id}") Object show(int id); }
        @RestController class Pets implements PetsApi {
          public Object show(int id) { return null; }
          @PreAuthorize("x") @RequestMapping(path = {"", "/all"}, method = RequestMethod.POST) public void save() {}
          @RequestMapping("\${open.path:/open}") public void open() {}
        }
        @FeignClient("other") interface Remote { @GetMapping("/remote") Object read(); }
        class Web { void addInterceptors(InterceptorRegistry registry) {
          registry.addInterceptor(new Audit()).addPathPatterns("/api/**").excludePathPatterns("/api/pets/open"); } }`,
      'B.kt': `package app
import org.springframework.web.bind.annotation.*
@RestController
@RequestMapping("/notes")
class Notes {
  @DeleteMapping(value = ["/{id}"])
  fun drop(id: Int) {}
}
`,
    },
    [
      'GET /api/pets/{id} Pets.show [Audit]',
      'POST /api/pets Pets.save [Audit, PreAuthorize]',
      'POST /api/pets/all Pets.save [Audit, PreAuthorize]',
      '* /api/pets/open Pets.open',
      'DELETE /notes/{id} Notes.drop',
    ],
  ));

test('ASP.NET: attribute and conventional routes, and minimal APIs through extension methods', () =>
  expectRoutes(
    {
      'Program.cs': `var app = WebApplication.CreateBuilder(args).Build();
        app.UseMiddleware<Audit>();
        app.MapControllerRoute("default", "{controller=Home}/{action=Index}/{id?}");
        app.MapGroup("/v1").WithTags("x").RequireAuthorization().MapTodos();
        app.MapGet("/ping", [Authorize] () => "pong");
        class Audit {}`,
      'Todos.cs': `static class Todos {
          public static RouteGroupBuilder MapTodos(this RouteGroupBuilder group) {
            group.MapPost("/todos", Save).WithName("x").AddEndpointFilter<Audit>();
            return group;
          }
          static void Save() {}
        }`,
      'Users.cs': `[ApiController, Authorize, Route("api/[controller]")] public abstract class Api : ControllerBase {}
        public class UsersController : Api {
          [HttpGet("{id:int}")] public int Show(int id) => 1;
          [HttpPost, Route("[action]"), AllowAnonymous] public void LoginAsync() {}
          [HttpDelete("~/purge")] public void Purge() {}
          [NonAction] public void Helper() {}
          private void Hidden() {}
        }
        public class HomeController : Controller { public void About() {} }`,
    },
    [
      'POST /v1/todos Todos.Save [Audit, RequireAuthorization, Audit]',
      'GET /ping (inline) [Audit, Authorize]',
      'GET /api/Users/{id:int} UsersController.Show [Audit, Authorize]',
      'POST /api/Users/Login UsersController.LoginAsync [Audit]',
      'DELETE /purge UsersController.Purge [Audit, Authorize]',
      '* /Home/About/{id?} HomeController.About [Audit]',
    ],
  ));
